"""Instruction sets, generation, metrics and the report. Private: use the commands."""
