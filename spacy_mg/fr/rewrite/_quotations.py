"""Finds what a French text quotes: other people's words, and code, are not ours to change."""

import re
from bisect import bisect_right
from collections.abc import Iterator

_PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[ \t]*(?:\r\n?|\n)|\u2029")
_BLOCKS = re.compile(
    r"^[ \t]{0,3}>[^\r\n]*|^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|(?<!`)`[^`\r\n]{1,200}`(?!`)"
    r"|(?<![\w'’])['‘](?=\w)(?:[^'‘’\r\n]|(?<=\w)['’](?=\w)){1,200}['’](?!\w)",
    re.MULTILINE | re.DOTALL,
)
_MARKS = re.compile('["“”„«»‹›]')
_LONGEST = 3000  # characters of a quotation in guillemets that runs over several paragraphs


class Quotations:
    def __init__(self, text: str) -> None:
        breaks = [found.end() for found in _PARAGRAPH_BREAK.finditer(text)]
        ranges = [found.span() for found in _BLOCKS.finditer(text)]
        for start, end in zip([0, *breaks], [*breaks, len(text)], strict=True):
            ranges += _in_paragraph(text, start, end)
        self._edges: list[int] = []
        for start, end in sorted(ranges):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(end, self._edges[-1])
            else:
                self._edges += [start, end]

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1


def _in_paragraph(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A quotation left open runs to the paragraph's end, or to a guillemet soon after."""
    opened: list[int] = []
    for found in _MARKS.finditer(text, start, end):
        mark, at = found[0], found.start()
        inner = text[opened[-1]] if opened else ""
        if mark in "»”›" or (mark, inner) in (('"', '"'), ("“", "„")):
            if opened:
                yield opened.pop(), at
        elif mark != '"' or not text[max(at - 1, 0) : at].isalnum():
            opened.append(at)
    if opened:
        later = _MARKS.search(text, end, end + _LONGEST)
        closes = later and later[0] == "»" and text[opened[0]] == "«"
        yield opened[0], later.start() if later and closes else end
