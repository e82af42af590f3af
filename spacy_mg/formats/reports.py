"""Findings written out, for people and for programs."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .text import TextFile

_LINE_END = re.compile(r"\r\n|\r|\n")
# Control and direction characters in a user's text must not drive the terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CONTEXT = 60
_SUGGESTION_TITLES = {"fr": "feminine", "en": "suggestion"}


class Finding(NamedTuple):
    start: int
    end: int
    label: str
    reason: str
    suggestions: list[str]
    lang: str


def as_jsonl(file: TextFile, findings: Iterable[Finding]) -> Iterator[str]:
    for finding, line, column in _locate(file.text, findings):
        row = {"path": file.name, "line": line, "column": column}
        row |= {"text": file.text[finding.start : finding.end], **finding._asdict()}
        yield json.dumps(row, ensure_ascii=False)


def as_text(file: TextFile, findings: Iterable[Finding]) -> Iterator[str]:
    text = file.text
    for finding, line, column in _locate(text, findings):
        start, end = finding.start, finding.end
        before = text[start - min(column - 1, _CONTEXT) : start]
        before = "…" + before if column - 1 > _CONTEXT else before.lstrip()
        after = _LINE_END.split(text[end : end + _CONTEXT + 1])[0]
        after = after[:_CONTEXT] + "…" if len(after) > _CONTEXT else after.rstrip()
        word = " ".join(text[start:end].split())
        lines = [
            f"{file.name}:{line}:{column}: {word} [{finding.label}] {finding.reason}",
            f"    {before}{word}{after}",
            f"    {' ' * _width(before)}{'^' * _width(word)}",
        ]
        if finding.suggestions:
            title = _SUGGESTION_TITLES.get(finding.lang, "suggestion")
            lines[-1] += f" {title}: {', '.join(finding.suggestions)}"
        yield "\n".join(_UNPRINTABLE.sub(" ", shown) for shown in lines)


def _locate(text: str, findings: Iterable[Finding]) -> Iterator[tuple[Finding, int, int]]:
    """Add the line and column, from 1, to findings that come in text order."""
    line, line_start, done = 1, 0, 0
    for finding in findings:
        for line_end in _LINE_END.finditer(text, done, finding.start):
            line, line_start = line + 1, line_end.end()
        done = finding.start
        yield finding, line, finding.start - line_start + 1


def _width(text: str) -> int:
    """Terminal cells: none for a combining accent, two for an emoji."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Cf")
    )
