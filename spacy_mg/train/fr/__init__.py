"""Builds and measures the French pipeline's data."""
