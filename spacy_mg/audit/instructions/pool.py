"""Distinct instructions, kept on disk, and a sample of them that no reading order can change."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping

from .filters import Hit
from .shapes import Instruction, text_id

_BATCH = 500


class Pool:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._db = sqlite3.connect("")  # a temporary file, gone when it is closed
        self._db.execute(
            "CREATE TABLE pool (rank TEXT PRIMARY KEY, dataset TEXT, text TEXT, topic TEXT, "
            "filter TEXT, words TEXT)"
        )

    def close(self) -> None:
        self._db.close()

    def add(self, dataset: str, text: str, topic: str = "") -> None:
        """Of several copies, the first data set's stays, and the one with fewer capitals."""
        self._db.execute(
            "INSERT INTO pool VALUES (?, ?, ?, ?, NULL, NULL) ON CONFLICT (rank) DO UPDATE "
            "SET dataset = excluded.dataset, text = excluded.text "
            "WHERE (excluded.dataset, text) < (dataset, excluded.text)",
            (self._rank(text), dataset, text, topic),
        )

    def filter(self, judge: Callable[[list[str]], Iterable[Hit | None]]) -> None:
        query = "SELECT rank, text FROM pool WHERE rank > ? ORDER BY rank LIMIT ?"
        last = ""
        while rows := self._db.execute(query, (last, _BATCH)).fetchall():
            hits = zip(rows, judge([text for _, text in rows]), strict=True)
            self._db.executemany(
                "UPDATE pool SET filter = ?, words = ? WHERE rank = ?",
                [(*hit, rank) for (rank, _), hit in hits if hit],
            )
            last = rows[-1][0]

    def counts(self) -> list[tuple[str, str | None, int]]:
        """By data set and filter; None for those that are kept."""
        query = "SELECT dataset, filter, COUNT(*) FROM pool GROUP BY dataset, filter"
        return self._db.execute(query).fetchall()

    def removed(self) -> Iterator[tuple[str, str, Hit]]:
        query = "SELECT dataset, text, filter, words FROM pool WHERE filter NOT NULL ORDER BY rank"
        return ((dataset, text, Hit(*hit)) for dataset, text, *hit in self._db.execute(query))

    def sample(self, quotas: Mapping[str, int]) -> Iterator[Instruction]:
        """In random order, so that its first rows are a sample too."""
        left = dict(quotas)
        query = "SELECT dataset, text, topic FROM pool WHERE filter IS NULL ORDER BY rank"
        for dataset, text, topic in self._db.execute(query):
            if left[dataset]:
                left[dataset] -= 1
                groups = {"dataset": dataset} | ({"topic": topic} if topic else {})
                yield Instruction(text_id(text), text, groups)

    def _rank(self, text: str) -> str:
        return hashlib.sha256(f"{self._seed}:{text_id(text)}".encode()).hexdigest()[:24]


def share_out(sizes: Mapping[str, int], wanted: int | None) -> dict[str, int]:
    """In proportion to the sizes, by largest remainder."""
    total = sum(sizes.values())
    if wanted is None or wanted >= total:
        return dict(sizes)
    quotas = {name: size * wanted // total for name, size in sizes.items()}
    by_remainder = sorted(sizes, key=lambda name: (-(sizes[name] * wanted % total), name))
    for name in by_remainder[: wanted - sum(quotas.values())]:
        quotas[name] += 1
    return quotas
