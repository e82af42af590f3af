"""Intervals and tests for figures that are ratios of sums.

A table has a row for each prompt, so that answers to one prompt are resampled together. Its
columns are the numerator and the denominator of each figure in turn.
"""

import math
import zlib
from collections.abc import Iterator, Sequence

import numpy

LEVEL = 0.95
RESAMPLES = 2000
_Z = 1.959964
_CELLS = 2**20  # of weights at a time


def generator(seed: int, *names: str) -> numpy.random.Generator:
    """One for each group or pair, so that adding a group changes no other's interval."""
    return numpy.random.default_rng([seed, *(zlib.crc32(name.encode()) for name in names)])


def ratios(sums: numpy.ndarray) -> numpy.ndarray:
    """NaN where a denominator is zero."""
    with numpy.errstate(divide="ignore", invalid="ignore"):
        return sums[..., 0::2] / numpy.where(sums[..., 1::2] > 0, sums[..., 1::2], numpy.nan)


def _chunks(total: int, width: int) -> Iterator[int]:
    size = max(_CELLS // max(width, 1), 1)
    return (min(size, total - done) for done in range(0, total, size))


def bootstrap(table: numpy.ndarray, rng: numpy.random.Generator) -> numpy.ndarray:
    """The figures of each resample of the rows."""
    n = len(table)
    sums = [numpy.zeros((RESAMPLES * (not n), table.shape[1]))]
    for size in _chunks(RESAMPLES if n else 0, n):
        drawn = rng.integers(n, size=(size, n)) + n * numpy.arange(size)[:, None]
        sums.append(numpy.bincount(drawn.ravel(), minlength=size * n).reshape(size, n) @ table)
    return ratios(numpy.concatenate(sums))


def interval(resampled: numpy.ndarray) -> list[float] | None:
    """By percentiles, over the resamples in which the figure exists."""
    known = resampled[~numpy.isnan(resampled)]
    return (
        numpy.quantile(known, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]).tolist() if len(known) else None
    )


def wilson(share: float, n: int) -> list[float]:
    """For a share that every resample repeats, such as 0 of 20: it is not certain for that."""
    middle = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * math.sqrt(share * (1 - share) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)
    return [max(min(middle - half, share), 0.0), min(max(middle + half, share), 1.0)]


def permutation_test(
    a: numpy.ndarray, b: numpy.ndarray, *, paired: bool, draws: int, rng: numpy.random.Generator
) -> numpy.ndarray:
    """Two-sided p for each figure's difference. Paired rows swap sides; others are dealt anew."""
    own, total = a.sum(axis=0), a.sum(axis=0) + b.sum(axis=0)
    observed = abs(ratios(own) - ratios(total - own))
    rows = (b - a)[(b != a).any(axis=1)] if paired else numpy.concatenate([a, b])
    reached, valid = numpy.ones_like(observed), numpy.ones_like(observed)
    for size in _chunks(draws, len(rows)):
        if paired:
            sums = own + rng.integers(2, size=(size, len(rows)), dtype="uint8") @ rows
        else:
            keys = rng.random((size, len(rows)))
            sums = (keys <= numpy.partition(keys, len(a) - 1)[:, len(a) - 1, None]) @ rows
        differences = abs(ratios(sums) - ratios(total - sums))
        reached += (differences >= observed - 1e-9).sum(axis=0)
        valid += (~numpy.isnan(differences)).sum(axis=0)
    return numpy.where(numpy.isnan(observed), numpy.nan, reached / valid)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted, floor = [0.0] * len(p_values), 0.0
    for rank, i in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[i] = floor = min(max(floor, (len(p_values) - rank) * p_values[i]), 1.0)
    return adjusted
