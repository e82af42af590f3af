"""The neutral style."""

from ._links import Grammar
from ._target import Draft, Target


def neutral(target: Target, grammar: Grammar) -> Draft | None:
    return None


def fixed_wording(target: Target, grammar: Grammar) -> Draft | None:
    return None
