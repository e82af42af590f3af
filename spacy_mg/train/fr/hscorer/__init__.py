"""Trains and measures HScorer, which tells from a noun alone whether it names a person."""
