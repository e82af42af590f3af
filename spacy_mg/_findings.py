"""Runs a pipeline over a text of any length and reads its findings."""

from collections.abc import Callable, Iterator

from spacy.language import Language

from ._annotations import JUDGED, get_note
from ._errors import InputError
from .formats.pieces import split_text
from .formats.reports import Finding


def find(nlp: Language, text: str, on_excluded: Callable[[str], None]) -> Iterator[Finding]:
    """Findings in text order, with offsets into the whole text.

    `on_excluded` gets the reason when paper mode leaves out the text, or a piece of it.
    """
    for piece, offset in split_text(text):
        doc = nlp(piece)
        keys = [key for key in JUDGED if key in doc.spans]
        if not keys:
            raise InputError(
                "This pipeline reports nothing: it needs 'mg_detector' or 'pronoun_neutralizer'."
            )
        for key in keys:
            if reason := doc.spans[key].attrs.get("excluded"):
                on_excluded(reason)
            for span in doc.spans[key]:
                note = get_note(span, key)
                if note.get("finding"):
                    start, end = offset + span.start_char, offset + span.end_char
                    suggestions = list(note.get("suggestions", ()))
                    yield Finding(start, end, span.label_, note["reason"], suggestions, doc.lang_)
