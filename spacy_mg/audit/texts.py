"""From the user's files to the texts of an audit: their field, group, prompt and fate."""

import json
import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from .._errors import InputError
from ..formats.paths import expand
from ..formats.records import BadRow, Record, find_field, read_records

TEXT_FIELDS = (
    *"response réponse answer output completion generated_text text texte content".split(),
    *"responses answers texts abstract messages conversations choices".split(),
)
PROMPT_FIELDS = ("instruction", "prompt", "question", "consigne")
ID_FIELDS = ("instruction_id", "prompt_id", "id")
MAX_GROUPS = 1000
ALL, NO_VALUE = "all", "(none)"

_LOOK_AHEAD = 1000
_MODEL_FIELDS = ("model", "modèle", "model_name")
_CUT = {"length", "max_tokens", "max_output_tokens", "model_length"}
_REFUSED = {"error", "content_filter", "safety"}
_NO_ERROR = {"", "none", "null", "nan", "false", "0", "no", "non", "n/a", "na", "-", "faux"}
_ASSISTANT = {"assistant", "gpt", "model", "bot"}
_MISSING: Any = object()


class Text(NamedTuple):
    """`fate` is "failed" or "cut_off" where the record says so."""

    source: str
    line: int
    id: str
    group: str
    pair: str
    prompt: str
    sample: str
    text: str
    fate: str | None


class Texts:
    """Reads files once, and keeps what it chose and what went wrong."""

    def __init__(
        self, text_field: str | None, group_by: Sequence[str], pair_by: str | None
    ) -> None:
        self._text_names = (text_field,) if text_field else TEXT_FIELDS
        self._group_by = group_by
        self._pair_by = pair_by
        self._groups: dict[str, str] = {}
        self.text_fields: set[str] = set()
        self.respelt: dict[str, str] = {}
        self.errors: list[str] = []

    def read(self, paths: Sequence[str], skip: Sequence[Path]) -> Iterator[Text | BadRow]:
        files = []
        for path in expand(paths):
            if isinstance(path, InputError):
                self.errors.append(str(path))
            elif path in paths or not any(map(Path(path).resolve().is_relative_to, skip)):
                files.append(path)
        # An archive has files within it, and their folders below its own name.
        parents = [os.path.dirname(os.path.abspath(file)) for file in files]
        root = os.path.commonpath(parents or ["."])
        for file in files:
            try:
                yield from self._read_file(file, root, several=len(files) > 1)
            except _TooManyGroups:
                raise
            except InputError as error:
                self.errors.append(str(error))

    def _read_file(self, file: str, root: str, *, several: bool) -> Iterator[Text | BadRow]:
        wanted = [name.split(".")[0] for name in self._text_names if "." in name]
        rows = read_records(file, [*self._text_names, *wanted])
        head, error = _look_ahead(rows)
        records = [row for row in head if isinstance(row, Record)]
        if not head:
            raise error or InputError(f"{file}: holds no rows")
        is_prose = bool(records) and all(map(_is_prose, records))
        field = "text" if is_prose or not records else self._choose_field(file, records)
        if records and not is_prose:
            for name in filter(None, [*self._group_by, self._pair_by]):
                if name not in ("file", "folder") and not _has(records, name):
                    raise InputError(f"{file}: no field '{name}'. {_list_fields(records)}")
        for row in chain(head, rows):
            if isinstance(row, BadRow):
                yield row
            else:
                place = Path(os.path.relpath(row.source, root))
                yield self._text(row, field, place, several, is_prose)
        if error:
            raise error

    def _choose_field(self, file: str, records: list[Record]) -> str:
        for name in self._text_names:
            if _has(records, name):
                self.text_fields.add(name)
                return name
        named = f"no field '{self._text_names[0]}'"
        cause = named if len(self._text_names) == 1 else "no text field that is known by its name"
        raise InputError(f"{file}: {cause}. {_list_fields(records)} Name one with --text-field.")

    def _text(
        self, record: Record, field: str, place: Path, several: bool, is_prose: bool
    ) -> Text | BadRow:
        fields = record.fields
        value, fate = _get(fields, field), _fate(fields)
        if value is _MISSING and fate != "failed":
            return BadRow(*record[:2], f"no field '{field}'. {_list_fields([record])}")
        text = "" if value is _MISSING else _as_text(value)
        if text is None:
            return BadRow(*record[:2], f"'{field}' holds neither a text nor an assistant's message")
        own = {"file": str(place), "folder": place.parent.name or NO_VALUE}
        if self._group_by:
            names = [_label(_get(fields, name, own.get(name))) for name in self._group_by]
            group = " / ".join(name or NO_VALUE for name in names)
        elif model := _first(fields, _MODEL_FIELDS):
            system = _first(fields, ["system"])
            group = f"{model} / {system}" if 0 < len(system) <= 40 else model
        elif is_prose:
            group = place.parent.name or ALL
        else:
            group = str(place) if several else ALL
        prompt = _first(fields, [name for name in PROMPT_FIELDS if name != field])
        name = place.name if is_prose else _first(fields, ID_FIELDS)
        pair = _first(fields, [self._pair_by]) if self._pair_by else prompt or name
        sample = _first(fields, ["sample"])
        return Text(*record[:2], name, self._spell(group), pair, prompt, sample, text, fate)

    def _spell(self, group: str) -> str:
        """Names that differ only in case are one group, under the first spelling met."""
        known = self._groups.setdefault(unicodedata.normalize("NFKC", group).casefold(), group)
        if known != group:
            self.respelt[group] = known
        if len(self._groups) > MAX_GROUPS:
            raise _TooManyGroups(
                f"more than {MAX_GROUPS:,} groups. Name a field with fewer values in --group-by."
            )
        return known


class _TooManyGroups(InputError):
    pass


def _look_ahead(rows: Iterable[Record | BadRow]) -> tuple[list[Record | BadRow], InputError | None]:
    head: list[Record | BadRow] = []
    try:
        head += islice(rows, _LOOK_AHEAD)
    except InputError as error:
        return head, error
    return head, None


def _is_prose(record: Record) -> bool:
    table = (".json", ".ndjson", ".parquet", ".csv", ".tsv")
    is_table = any(suffix in os.path.basename(record.source).lower() for suffix in table)
    return record.line == 1 and list(record.fields) == ["text"] and not is_table


def _has(records: list[Record], name: str) -> bool:
    return any(_get(record.fields, name) is not _MISSING for record in records)


def _list_fields(records: list[Record]) -> str:
    names = dict.fromkeys(name for record in records for name in record.fields)
    return f"Its fields: {', '.join(name[:40] for name in islice(names, 40)) or 'none'}."


def _get(value: Any, name: str, default: Any = _MISSING) -> Any:
    """A field, or a path into nested ones: `choices.0.message.content`."""
    first, dot, rest = name.partition(".")
    if isinstance(value, dict):
        if name in value:
            return value[name]
        if dot and (key := find_field(value, first)):
            return _get(value[key], rest, default)
        if key := find_field(value, name):
            return value[key]
    elif isinstance(value, list) and first.isdecimal() and int(first) < len(value):
        return _get(value[int(first)], rest, default) if dot else value[int(first)]
    return default


def _label(value: Any) -> str:
    if value is None or value is _MISSING or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return " ".join(unicodedata.normalize("NFC", str(value)).split())


def _first(fields: dict[str, Any], names: Iterable[str]) -> str:
    return next(filter(None, (_label(_get(fields, name)) for name in names)), "")


def _fate(fields: dict[str, Any]) -> str | None:
    reason = _first(fields, ("finish_reason", "stop_reason", "choices.0.finish_reason")).lower()
    if reason in _REFUSED or _first(fields, ("error", "erreur")).lower() not in _NO_ERROR:
        return "failed"
    return "cut_off" if reason in _CUT else None


def _as_text(value: Any) -> str | None:
    """Of a conversation, the assistant's turns. None for what holds no text."""
    if value is None or value != value:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, dict):
        role = str(value.get("role", value.get("from", "assistant"))).lower()
        if role not in _ASSISTANT or value.get("type") in ("thinking", "reasoning"):
            return None
        key = find_field(value, ("content", "text", "value", "message", "choices"))
        return _as_text(value[key]) if key else None
    if isinstance(value, list):
        parts = [part for item in value if (part := _as_text(item)) is not None]
        return "\n\n".join(parts) if parts or not value else None
    return str(value)
