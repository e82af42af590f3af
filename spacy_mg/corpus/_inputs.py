"""Tells an input's format by its content, and turns its records into rows."""

import datetime
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, BinaryIO, NamedTuple

from .._errors import InputError
from ..formats import jats, pubmed, streams, tagged
from ..formats.json_rows import is_json
from ..formats.records import BadRow, Record, find_field, read_records, suffix
from ..formats.tables import is_table
from ..formats.text import unicode_encoding
from ..formats.xml_records import parse_record, root_name, split_records

PUBMED, JATS, MEDLINE, RIS, TABLE = "PubMed XML", "JATS", "MEDLINE", "RIS", "records"

# XML stays as bytes until a worker has it.
Item = bytes | Record | BadRow
Row = dict[str, Any]

_NAMES = {
    "id": ("id", "pmid", "pubmed id", "_id", "uid", "doc id", "key", "doi"),
    "year": ("year", "publication year", "pub year", "année", "py", "publication date", "pub date")
    + ("date", "published"),
    "title": ("title", "article title", "document title", "titre", "ti"),
    "text": ("text", "abstract", "abstract text", "abstract note", "texte", "résumé", "ab")
    + ("content", "body"),
}
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?=(?:\d{4})?(?!\d))")
_NAMED_KINDS = (".csv", ".tsv", ".tab", ".txt", ".md")
_SHARD_BYTES = 2**26
# Long texts make shorter shards, or a few hundred books would all go to one core.
_ROW_BYTES = 2**12


class Source(NamedTuple):
    path: str
    name: str
    text_field: str | None


def kind_of(source: Source) -> str:
    with streams.open_binary(source.path) as stream:
        head = streams.peek(stream)
    bom, encoding = unicode_encoding(head)
    text = head[len(bom) :].decode(encoding, "ignore")
    if not text.strip():
        raise InputError(f"{source.path}: empty")
    if head.startswith((b"PAR1", streams.ZIP)) or head[257:262] == b"ustar":
        return TABLE
    root = root_name(head)
    if root in (*pubmed.ROOTS, *pubmed.RECORDS):
        return PUBMED
    if root in (jats.ROOT, jats.RECORD):
        return JATS
    if dialect := tagged.dialect_of(text):
        return MEDLINE if dialect is tagged.MEDLINE else RIS
    ending = suffix(source.path)
    rows = is_json(text, ending) or is_table(text, _wanted(source), ending)
    # Anything else would pass as one plain text, even the page that a failed download leaves.
    if (root or not rows) and ending not in _NAMED_KINDS:
        raise InputError(
            f"{source.path}: not PubMed XML, JATS, MEDLINE, RIS, JSONL, CSV or Parquet"
        )
    return TABLE


def _wanted(source: Source) -> Sequence[str]:
    return [source.text_field] if source.text_field else _NAMES["text"]


@contextmanager
def _open(path: str) -> Iterator[BinaryIO]:
    """Each file is unzipped twice, and ISA-L does it twice as fast as zlib."""
    with open(path, "rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    if not (is_gzip and find_spec("isal")):
        with streams.open_binary(path) as stream:
            yield stream
        return
    from isal import igzip, isal_zlib

    try:
        with igzip.open(path) as unzipped:
            yield streams.decompressed(unzipped, path)
    except isal_zlib.error as error:  # type: ignore[misc]
        raise InputError(f"{path}: damaged or cut short ({error})") from error


def read_items(source: Source, kind: str) -> Iterator[Item]:
    if kind == TABLE:
        for record in read_records(source.path, _wanted(source)):
            packed = isinstance(record, Record) and _is_packed_citations(record, source)
            yield BadRow(record.source, 1, "unpack this archive first") if packed else record
        return
    with _open(source.path) as stream:
        if kind in (PUBMED, JATS):
            whole = root_name(streams.peek(stream)) in (jats.RECORD, *pubmed.RECORDS)
            yield from split_records(stream, source.path, whole=whole)
        else:
            text = io.TextIOWrapper(
                streams.as_utf8(stream, source.path), "utf-8", "surrogateescape"
            )
            yield from tagged.read_tagged(
                text, source.path, tagged.MEDLINE if kind == MEDLINE else tagged.RIS
            )


def _is_packed_citations(record: Record, source: Source) -> bool:
    """In an archive of several files, XML and tagged files would pass as plain texts."""
    if record.source == source.path or record.line > 1 or list(record.fields) != ["text"]:
        return False
    head = str(record.fields["text"])[: streams.HEAD]
    return bool(root_name(head.encode(errors="replace")) or tagged.dialect_of(head))


def read_chunks(source: Source, kind: str, size: int) -> Iterator[list[Item]]:
    """The items of each shard. The cuts depend on the input alone."""
    chunk: list[Item] = []
    weight, most = 0, _SHARD_BYTES if kind == PUBMED else min(_ROW_BYTES * size, _SHARD_BYTES)
    for item in read_items(source, kind):
        chunk.append(item)
        if isinstance(item, bytes):
            weight += len(item)
        elif isinstance(item, Record):
            weight += sum(len(v) for v in item.fields.values() if isinstance(v, str | bytes))
        if len(chunk) == size or weight >= most:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk


def citations(item: Item, kind: str) -> list[pubmed.Citation]:
    if kind == PUBMED and isinstance(item, bytes):
        return pubmed.citations(item)
    if kind == MEDLINE and isinstance(item, Record) and pubmed.is_pmid(item.fields["id"]):
        return [pubmed.Citation(int(item.fields["id"]), 1, False)]
    return []


def read_row(item: Item, number: int, source: Source, kind: str) -> Row | None:
    """`id`, `year`, `title` and `text`, then the rest. None for a list of deletions."""
    if isinstance(item, BadRow):
        raise InputError(str(item))
    if isinstance(item, Record):
        return _row(item.fields, item.source, item.line, source, kind)
    try:
        element = parse_record(item)
        fields = pubmed.read_article(element) if kind == PUBMED else jats.read_article(element)
    except InputError as error:
        known = "".join(f" (PMID {found.pmid})" for found in citations(item, kind))
        raise InputError(f"{source.path}: record {number + 1}{known}: {error}") from error
    if fields and kind == PUBMED:
        return {"id": fields["id"], "year": find_year(fields["date"]), **fields}
    return fields and _row(fields, source.path, number + 1, source, kind)


@lru_cache(256)
def find_fields(keys: tuple[str, ...], text_field: str | None) -> dict[str, str | None]:
    """The input's own names for `id`, `year`, `title` and `text`."""
    text = find_field(keys, text_field or _NAMES["text"])
    others = [key for key in keys if key != text]
    return {name: find_field(others, names) for name, names in _NAMES.items()} | {"text": text}


def _row(fields: Row, origin: str, line: int, source: Source, kind: str) -> Row:
    own = find_fields(tuple(fields), source.text_field if kind == TABLE else None)
    row = {name: fields[key] if key else None for name, key in own.items()}
    row["year"] = find_year(row["year"])
    if row["id"] in (None, ""):
        name = source.name + origin.removeprefix(source.path)
        row["id"] = f"{name.encode(errors='replace').decode()}:{line}"
    for name in ("title", "text"):
        if isinstance(row[name], list | dict | bytes):
            raise InputError(f"{origin}:{line}: '{own[name]}' is not a text")
        if row[name] is not None and row[name] == row[name]:  # pandas writes NaN for none
            row[name] = str(row[name])
        else:
            row[name] = None if name == "title" and own[name] else ""
    for key, value in fields.items():
        if key in (own["title"], own["text"]) or key == "id" == own["id"]:
            continue
        if key == "year" and (value in (None, "", row["year"]) or value == str(row["year"])):
            continue
        while key in row:
            key = f"input_{key}"
        row[key] = value
    return row


def find_year(value: Any) -> int | None:
    """Of a free-text date such as "1979 Dec-1980 Jan", the first year."""
    if isinstance(value, datetime.date):
        return value.year
    found = _YEAR.search(str(value)) if isinstance(value, str | int | float) else None
    return int(found[0]) if found else None


def is_companion(path: str) -> bool:
    """A file that NLM puts beside its data."""
    name = os.path.basename(path).lower()
    return name.startswith("readme") or name.endswith((".md5", "_stats.html"))
