"""Reads Dicollecte, the French Hunspell dictionary, with its parts of speech and inflections."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Form(NamedTuple):
    text: str
    tags: frozenset[str]


class Headword(NamedTuple):
    """`tags` are Dicollecte's, without their prefix: nom, adj, prn, mas, fem, epi, sg, pl, inv."""

    stem: str
    tags: frozenset[str]
    forms: list[Form]

    def inflected(self, *tags: str, number: str) -> list[str]:
        wanted = [f.text for f in self.forms if f.tags >= set(tags) and f.tags & {number, "inv"}]
        return list(dict.fromkeys(wanted))


class _Suffix(NamedTuple):
    strip: int
    add: str
    condition: re.Pattern[str]
    tags: frozenset[str]


def read_hunspell(folder: Path) -> Iterator[Headword]:
    suffixes = _read_suffixes(folder / "fr.aff")
    for line in (folder / "fr.dic").read_text(encoding="utf-8").splitlines()[1:]:
        head, *fields = line.split()
        word, _, flags = head.partition("/")
        tags = _tags(fields)
        forms = [
            Form(word[: len(word) - suffix.strip] + suffix.add, tags | suffix.tags)
            for flag in re.findall("..", flags)
            for suffix in suffixes.get(flag, ())
            if suffix.condition.search(word)
        ]
        stem = next((field[3:] for field in fields if field.startswith("st:")), word)
        yield Headword(stem, tags, forms or [Form(word, tags)])


def _read_suffixes(path: Path) -> dict[str, list[_Suffix]]:
    suffixes = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        fields = line.split()
        if len(fields) < 5 or fields[0] != "SFX":
            continue
        _, flag, strip, add, condition, *rest = fields
        add = add.partition("/")[0].replace("0", "")
        # Dicollecte also generates inclusive spellings, which are no forms of their own.
        if add.isalpha() or not add:
            length = 0 if strip == "0" else len(strip)
            suffixes[flag].append(_Suffix(length, add, re.compile(f"{condition}$"), _tags(rest)))
    return suffixes


def _tags(fields: list[str]) -> frozenset[str]:
    return frozenset(field[3:] for field in fields if field.startswith(("po:", "is:")))
