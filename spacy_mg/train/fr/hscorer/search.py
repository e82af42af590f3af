"""A seeded random search over the members' settings, judged on a set's dev part."""

import random
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from spacy.vocab import Vocab

from .corpus import Item, in_part
from .fit import export_linear, export_trees, fit_linear, fit_trees, make_rows
from .lookups import Lookups
from .settings import Settings


def search(
    items: list[Item],
    lookups: Lookups,
    vocab: Vocab,
    settings: Settings,
    trials: int,
    report: Callable[[str], None] = print,
) -> Settings:
    """For each member, the settings with the lowest log loss. The given ones compete too."""
    features, x, y = make_rows(in_part(items, "train"), lookups, vocab, settings.groups)
    dev = in_part(items, "dev")
    dev_x = features.join(features.blocks([item.word for item in dev], vocab))
    dev_y = np.array([item.human for item in dev])

    def loss(member: str, options: dict[str, Any]) -> float:
        if member == "linear":
            scores = export_linear(*fit_linear(x, y, options))(dev_x)
        else:
            scores = export_trees(fit_trees(x, y, options))(dev_x)
        value = -np.log(np.where(dev_y, scores, 1 - scores).clip(1e-7)).mean()
        accuracy = ((scores >= 0.5) == dev_y).mean()
        report(f"{member}\tloss {value:.4f}\taccuracy {accuracy:.4f}\t{options}")
        return value

    def best(member: str) -> dict[str, Any]:
        tried = _trials(getattr(settings, member), settings.search.get(member, {}), trials)
        return min(tried, key=lambda options: loss(member, options))

    return settings._replace(linear=best("linear"), trees=best("trees"))


def _trials(given: dict[str, Any], space: dict[str, list], count: int) -> Iterator[dict[str, Any]]:
    grid = (
        {**given, **dict(zip(space, values, strict=True))} for values in product(*space.values())
    )
    others = [options for options in grid if options != given]
    yield given
    yield from random.Random(0).sample(others, min(count - 1, len(others)))
