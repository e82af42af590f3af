"""Trains MOBERT and its control, and runs the mask test. docs/mobert.md describes them."""
