"""Reasons to suggest a rewrite without making it, whatever the style."""

from ._links import Grammar
from ._target import Target


def why_unsure(target: Target, grammar: Grammar, confidence: float) -> str | None:
    return None
