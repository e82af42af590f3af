"""`spacy-mg rewrite`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language

from .._annotations import JUDGED, get_note
from .._errors import InputError
from ..edits import Edit, apply_edits
from ..formats.diffs import unified_diff
from ..formats.pieces import split_text
from ..formats.saving import save
from ..formats.text import STDIN, TextFile, read_text
from ._llm import LlmOption, LlmUrlOption
from ._pipelines import LangOption, PipelineOption, Pipelines, SetOption
from .check import count


def rewrite(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A text file, or - for stdin.")],
    lang: LangOption = None,
    output: Annotated[Path | None, typer.Option(help="Write to this file, not stdout.")] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace the file.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print only a unified diff.")] = False,
    pipeline: PipelineOption = None,
    settings: SetOption = None,
    llm: LlmOption = None,
    llm_url: LlmUrlOption = None,
) -> None:
    """Print or write the text with its masculine generics rewritten."""
    if (output is not None) + in_place + diff > 1:
        raise InputError("Choose only one of --output, --in-place and --diff.")
    if in_place and (path == STDIN or (os.path.exists(path) and not os.path.isfile(path))):
        raise InputError(f"{path}: --in-place needs an ordinary file")
    pipelines = Pipelines(lang, pipeline, settings, llm, llm_url)
    file = read_text(path)
    edits: list[Edit] = []
    left = 0
    # A text without a letter has no language to detect, and nothing to change.
    if any(map(str.isalpha, file.text)):
        edits, left = _propose(pipelines.for_text(file.text), file)
    text = apply_edits(file.text, edits)
    if diff:
        _print_diff(file, edits)
    elif in_place:
        if edits:
            save(path, file.encode(text), expected=file.encode(file.text))
    elif output is not None and str(output) != STDIN:
        save(output, file.encode(text))
    else:
        _print(text, file.encode(text))
    rest = f"; {count(left, 'finding')} left for you: see spacy-mg check" if left else ""
    print(f"{file.name}: {count(len(edits), 'edit')}{rest}", file=sys.stderr)
    raise typer.Exit(2 if pipelines.report_llm() else 0)


def _propose(nlp: Language, file: TextFile) -> tuple[list[Edit], int]:
    """The edits, and the number of findings that have none."""
    edits, left = [], 0
    for piece, offset in split_text(file.text):
        doc = nlp(piece)
        keys = [key for key in JUDGED if key in doc.spans and "edits" in doc.spans[key].attrs]
        if not keys:
            raise InputError(
                f"{file.name}: French cannot be rewritten yet: use spacy-mg check. "
                f"If the text is English, add --lang en."
                if nlp.lang == "fr"
                else "This pipeline proposes no edits: it needs 'pronoun_neutralizer'."
            )
        proposed = doc._.mg_edits
        edits += [e._replace(start=e.start + offset, end=e.end + offset) for e in proposed]
        edited = {at for edit in proposed for at in range(edit.start, edit.end)}
        for key in keys:
            found = (span for span in doc.spans[key] if get_note(span, key).get("finding"))
            left += sum(edited.isdisjoint(range(s.start_char, s.end_char)) for s in found)
    return edits, left


def _print_diff(file: TextFile, edits: list[Edit]) -> None:
    """In the file's own bytes, so that `patch` takes it; but UTF-8 for UTF-16 and 32."""
    encoding = "utf-8" if file.encoding.startswith("utf") else file.encoding
    mark = file.bom.decode() if file.encoding == "utf-8" else ""
    moved = [e._replace(start=e.start + len(mark), end=e.end + len(mark)) for e in edits]
    diff = unified_diff(file.name, mark + file.text, moved)
    _print(diff, diff.encode(encoding, errors="replace"))


def _print(text: str, data: bytes) -> None:
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(data)
    sys.stdout.flush()
