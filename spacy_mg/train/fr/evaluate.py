"""Measures the French pipeline: python -m spacy_mg.train.fr.evaluate DATA"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import numpy
import typer
from spacy.language import Language

from ..._annotations import GENERICS, INCLUSIVE
from ..._errors import SpacyMgError
from ..._pipelines import load
from ..._scoring import compare
from .labels import Labelled, read_generics, read_jsonl, read_passages

_RESAMPLES = 2000


def count_generics(nlp: Language, texts: list[Labelled]) -> numpy.ndarray:
    """For each text: hits, false alarms, misses, and hits whose label agrees."""
    counts = []
    for labelled, doc in zip(texts, nlp.pipe(t.text for t in texts), strict=True):
        spans = {(span.start_char, span.end_char): span.label_ for span in doc.spans[GENERICS]}
        found, gold = compare(spans, labelled.spans)
        hits = found.keys() & gold.keys()
        agreed = sum(found[place] == gold[place] for place in hits)
        counts.append((len(hits), len(found) - len(hits), len(gold) - len(hits), agreed))
    return numpy.array(counts)


def summarise(counts: numpy.ndarray) -> str:
    """Precision and recall, with 95% intervals from resampling whole texts."""
    picks = numpy.random.default_rng(0).integers(len(counts), size=(_RESAMPLES, len(counts)))
    totals, resampled = counts.sum(axis=0), counts[picks].sum(axis=1)
    cells = [f"n={totals[0] + totals[2]}"]
    for name, errors in (("precision", 1), ("recall", 2)):
        shares = resampled[:, 0] / numpy.maximum(resampled[:, 0] + resampled[:, errors], 1)
        low, high = numpy.quantile(shares, [0.025, 0.975])
        share = totals[0] / max(totals[0] + totals[errors], 1)
        cells.append(f"{name} {share:.3f} ({low:.2f}-{high:.2f})")
    if totals[3]:
        cells.append(f"labels agree {totals[3] / totals[0]:.3f}")
    return "  ".join(cells)


def marker_recall(nlp: Language, rows: Iterable[dict[str, Any]]) -> dict[str, tuple[int, int]]:
    """By the corpus's own kinds: how many of its inclusive spans a marker overlaps, of how many."""
    found: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for row in rows:
        markers = nlp(row["inclusive"]).spans[INCLUSIVE]
        for gold in row["inclusive_spans"]:
            if gold["label"] == "inclusif":
                hit = any(
                    m.start_char < gold["end"] and gold["start"] < m.end_char for m in markers
                )
                for kind in ("all", gold["process"] or "unlabelled"):
                    found[kind] += hit
                    total[kind] += 1
    return {kind: (found[kind], count) for kind, count in total.most_common()}


def evaluate(
    data: Annotated[Path, typer.Argument(help="The folder of French texts: see docs/results.md.")],
    split: Annotated[str, typer.Option(help="test or dev.")] = "test",
    assets: Path = Path("assets"),
) -> None:
    texts = read_generics(assets / f"fr/generics_{split}.jsonl", data)
    passages = read_passages(assets / f"fr/passages_{split}.jsonl")
    for mode in ("paper", "full"):
        nlp = load("fr_mg_detector", config={"components.mg_detector.mode": mode})
        counts = count_generics(nlp, texts)
        print(f"{mode}, real texts: {summarise(counts)}")
        for source in sorted({text.source for text in texts}):
            print(f"  {source}: {summarise(counts[[text.source == source for text in texts]])}")
        print(f"{mode}, passages: {summarise(count_generics(nlp, passages))}")
    extracts = read_jsonl(data / "inclusive_cfi.jsonl.gz")[split == "test" :: 2]
    for kind, (found, total) in marker_recall(nlp, extracts).items():
        print(f"markers, {kind}: {found}/{total} = {found / total:.3f}")


if __name__ == "__main__":
    try:
        typer.run(evaluate)
    except SpacyMgError as error:
        raise SystemExit(f"error: {error}") from None
