"""A word to rewrite, and a rewrite of it."""

from dataclasses import dataclass, field

from .._entry import Entry
from .._words import Word
from ._links import Link
from ._page import Change
from ._phrase import Phrase


@dataclass
class Target:
    word: Word
    label: str  # noun, epicene or pronoun
    many: bool
    masculine: str
    feminine: str  # empty if there is none
    phrase: Phrase
    entry: Entry | None = None
    doubt: str | None = None  # why it is only suggested, in any style
    own: bool = False  # no finding: it is only there for the user's replacement

    @property
    def is_demonym(self) -> bool:
        return bool(self.entry and self.entry.demonym)


@dataclass
class Draft:
    """`links` are the words that were made to agree, or that would have to."""

    style: str
    changes: list[Change]
    doubt: str | None = None
    links: list[Link] = field(default_factory=list)
