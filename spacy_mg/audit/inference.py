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
_SMALL_P = 0.005
_MANY = 25  # times the heaviest prompt's variance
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
    """Two-sided p for each figure's difference. Paired rows swap sides; others are dealt anew.

    Past the first draws, the rest are made only for a small p that may not be near normal.
    """
    own, total = a.sum(axis=0), a.sum(axis=0) + b.sum(axis=0)
    observed = abs(ratios(own) - ratios(total - own))
    rows = (b - a)[(b != a).any(axis=1)] if paired else numpy.concatenate([a, b])

    def draw(count: int) -> Iterator[numpy.ndarray]:
        for size in _chunks(count, len(rows)):
            if paired:
                sums = own + rng.integers(2, size=(size, len(rows)), dtype="uint8") @ rows
            else:
                keys = rng.random((size, len(rows)))
                sums = (keys <= numpy.partition(keys, len(a) - 1)[:, len(a) - 1, None]) @ rows
            yield abs(ratios(sums) - ratios(total - sums))

    def share(differences: numpy.ndarray) -> numpy.ndarray:
        reached = 1 + (differences >= observed - 1e-9).sum(axis=0)
        valid = 1 + (~numpy.isnan(differences)).sum(axis=0)
        return numpy.where(numpy.isnan(observed), numpy.nan, reached / valid)

    drawn = numpy.concatenate(list(draw(min(draws, RESAMPLES - 1))))
    p_values = share(drawn)
    small = numpy.flatnonzero(p_values < _SMALL_P).tolist()
    if len(drawn) == draws or not small:
        return p_values
    if not all(_is_near_normal(a, b, i, paired) for i in small):
        return share(numpy.concatenate([drawn, *draw(draws - len(drawn))]))
    for i in small:
        # A tenth more than the draws' variance, so that its error does not make p too small.
        tail = math.erfc(observed[i] / math.sqrt(2 * 1.1 * numpy.nanmean(drawn[:, i] ** 2)))
        p_values[i] = max(tail, 1 / (draws + 1))
    return p_values


def _is_near_normal(a: numpy.ndarray, b: numpy.ndarray, i: int, paired: bool) -> bool:
    """Whether many prompts share a figure's variance, and none holds much of it."""
    both = numpy.concatenate([a, b])[:, 2 * i : 2 * i + 2]
    residuals = both[:, 0] - ratios(both.sum(axis=0)) * both[:, 1]
    weights = (residuals[: len(a)] - residuals[len(a) :] if paired else residuals) ** 2
    smaller_side = 1 if paired else min(len(a), len(b)) / len(both)
    return bool(weights.sum() * smaller_side >= _MANY * weights.max() > 0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted, floor = [0.0] * len(p_values), 0.0
    for rank, i in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[i] = floor = min(max(floor, (len(p_values) - rank) * p_values[i]), 1.0)
    return adjusted
