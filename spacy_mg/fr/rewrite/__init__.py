"""The grammar behind `mg_rewriter`."""
