"""`spacy-mg check`."""

import sys
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from .._errors import InputError
from .._findings import find
from ..formats.paths import expand
from ..formats.reports import as_jsonl, as_text
from ..formats.text import read_text
from ._llm import LlmOption, LlmUrlOption
from ._pipelines import LangOption, PipelineOption, Pipelines, SetOption


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


def check(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Text files, folders, or - for stdin.")
    ],
    lang: LangOption = None,
    format: Annotated[Format, typer.Option(help="jsonl: one object a finding.")] = Format.text,
    pipeline: PipelineOption = None,
    settings: SetOption = None,
    llm: LlmOption = None,
    llm_url: LlmUrlOption = None,
) -> None:
    """List masculine generics. Exit status 0: none; 1: some; 2: error."""
    pipelines = Pipelines(lang, pipeline, settings, llm, llm_url)
    report = as_jsonl if format is Format.jsonl else as_text
    findings = checked = failed = 0
    for path in expand(paths):
        try:
            if isinstance(path, InputError):
                raise path
            file = read_text(path)
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            failed += 1
            continue
        checked += 1
        if file.text.strip():
            nlp = pipelines.for_text(file.text)
            for entry in report(file, find(nlp, file.text, partial(_tell_excluded, file.name))):
                print(entry)
                findings += 1
    sys.stdout.flush()
    if checked:
        unread = f"; {failed} not checked" if failed else ""
        print(f"{count(findings, 'finding')} in {count(checked, 'file')}{unread}", file=sys.stderr)
    failed += pipelines.report_llm()
    raise typer.Exit(2 if failed else 1 if findings else 0)


def _tell_excluded(name: str, reason: str) -> None:
    print(f"{name}: left out by paper mode: {reason}", file=sys.stderr)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
