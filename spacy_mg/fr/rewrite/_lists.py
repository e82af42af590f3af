"""The rewriter's word lists, from data/rewriting.txt."""

from functools import cache

from .._data import rows
from .._words import Word


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists: dict[str, list[str]] = {}
    for line, *_ in rows("rewriting.txt"):
        if line.startswith("["):
            words = lists.setdefault(line.strip("[]"), [])
        else:
            words += line.split()
    return {name: frozenset(words) for name, words in lists.items()}


def listed(name: str) -> frozenset[str]:
    return _lists()[name]


@cache
def _stems(name: str) -> tuple[str, ...]:
    return tuple(listed(name))


def has_stem(word: Word, name: str) -> bool:
    return word.lower.startswith(_stems(name))
