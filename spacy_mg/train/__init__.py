"""Builds the shipped lexicons and models, and measures them."""
