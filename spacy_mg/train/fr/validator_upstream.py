"""Reads the paper's OpenAI batch files: the nouns that it asked about, and the model's answers."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .labels import read_jsonl

_QUESTION = re.compile(r"\n\s*Text: (?!.*\n\s*Text: )(.*)\n\s*Nouns: \[(.*)\]\s*Output:", re.DOTALL)
_KEY = re.compile(r"(.+?)(?:_(\d+))?")


def convert_upstream(originals: Path, output: Path) -> int:
    """Writes nothing if there is no batch file. Returns the number of texts."""
    rows: dict[str, dict[str, Any]] = {}
    for answers in sorted(originals.rglob("*_human_batch_gpto.jsonl")):
        source = answers.name.removesuffix("_human_batch_gpto.jsonl")
        questions = answers.parent.with_name("batches") / f"{source}_human_batch.jsonl"
        if questions.is_file():
            rows |= {row["text"]: row for row in _rows(source, questions, answers)}
    if rows:
        output.parent.mkdir(parents=True, exist_ok=True)
        lines = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows.values())
        output.write_bytes(gzip.compress(lines.encode(), mtime=0))
    return len(rows)


def _rows(source: str, questions: Path, answers: Path) -> Iterator[dict[str, Any]]:
    replies = {row["custom_id"]: row for row in read_jsonl(answers)}
    for request in read_jsonl(questions):
        question = _QUESTION.search(request["body"]["messages"][-1]["content"])
        try:
            reply = replies[request["custom_id"]]["response"]["body"]["choices"][0]["message"]
            labels = dict(json.loads(reply["content"]))
        except (LookupError, TypeError, ValueError):
            continue  # a few answers are missing or cut off
        if question:
            text = question[1]
            yield {
                "id": f"{source}:{request['custom_id']}",
                "text": text,
                "nouns": _place(text, labels),
            }


def _place(text: str, labels: dict[str, Any]) -> list[dict[str, Any]]:
    """The files give no offsets. A noun is placed only if each of its occurrences has a label."""
    by_form: dict[str, list[Any]] = {}
    for key, label in labels.items():
        if match := _KEY.fullmatch(key):
            by_form.setdefault(match[1].lower(), []).append(label)
    nouns = []
    for form, values in by_form.items():
        found = list(re.finditer(rf"(?<!\w){re.escape(form)}(?!\w)", text, re.IGNORECASE))
        if len(found) == len(values) and all(value in (0, 1) for value in values):
            nouns += [
                {"start": match.start(), "end": match.end(), "label": value}
                for match, value in zip(found, values, strict=True)
            ]
    return nouns
