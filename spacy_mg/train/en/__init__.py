"""Builds, trains and scores what the English components ship."""
