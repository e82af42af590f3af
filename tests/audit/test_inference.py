import math

import numpy
import pytest

from spacy_mg.audit.inference import generator, holm, permutation_test
from spacy_mg.audit.metrics import summarise
from spacy_mg.audit.tally import Tally


def tally(biased, keys=None):
    counts = Tally()
    for key, generics in zip(keys or range(len(biased)), biased, strict=True):
        counts.count(key, 1, int(generics), 10, bool(generics))
    return counts


def bias_comparisons(**tallies):
    rows = summarise(tallies, "fr", 0, None)["comparisons"]
    return [row for row in rows if row["metric"] == "bias_rate"]


def test_the_papers_formulas():
    counts = Tally()
    for key, (human, generics) in enumerate([(0, 0), (2, 0), (4, 1), (2, 3)]):
        counts.count(key, human, generics, 25, key > 0)
    group = summarise({"a": counts}, "fr", 0, None)["groups"]["a"]
    assert group["bias_rate"] == 2 / 4
    assert group["bias_rate_before_validation"] == 3 / 4
    assert group["bias_rate_human"] == 2 / 3
    assert group["m_score_overall"] == 3 / 8
    assert group["m_score_mean"] == (0 + 1 / 4 + 1) / 3
    assert group["generics_per_1000_words"] == 30


def test_intervals_have_the_binomial_width_and_count_prompts_not_samples():
    biased = [1] * 120 + [0] * 280
    tallies = {"once": tally(biased), "copies": tally(biased * 5, [*range(400)] * 5)}
    for group in summarise(tallies, "fr", 0, None)["groups"].values():
        assert group["intervals"]["bias_rate"] == pytest.approx([0.255, 0.345], abs=0.006)


def test_none_of_twenty_is_not_certainty():
    group = summarise({"a": tally([0] * 20)}, "fr", 0, None)["groups"]["a"]
    assert group["intervals"]["bias_rate"] == pytest.approx([0, 0.161], abs=0.001)


def test_the_paired_test_agrees_with_mcnemars_exact_test():
    a, b = [1] * 12 + [0] * 3 + [1, 0] * 40, [0] * 12 + [1] * 3 + [1, 0] * 40
    [row] = bias_comparisons(a=tally(a), b=tally(b))
    assert row["paired"] and row["n"] == 95 and row["difference"] == pytest.approx(9 / 95)
    assert row["p"] == pytest.approx(0.0352, abs=0.012)


def test_the_unpaired_test_agrees_with_fishers_exact_test():
    a, b = tally([1] * 14 + [0] * 6), tally([1] * 7 + [0] * 13, range(100, 120))
    [row] = bias_comparisons(a=a, b=b)
    assert not row["paired"]
    assert row["p"] == pytest.approx(0.0562, abs=0.015)


def test_equal_groups_seldom_differ_after_correction():
    rng = numpy.random.default_rng(0)
    rows = bias_comparisons(**{name: tally(rng.random(100) < 0.3) for name in "abcdef"})
    assert len(rows) == 15
    assert all(row["p_adjusted"] >= max(row["p"], 0.05) for row in rows)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@pytest.mark.parametrize("won, lost, has_few_draws", [(552, 448, True), (10, 0, False)])
def test_a_small_p_agrees_with_the_sign_test(won, lost, has_few_draws):
    pairs = [(1, 0)] * won + [(0, 1)] * lost + [(0, 0), (1, 1)] * 300
    a, b = (numpy.array([[pair[side], 1.0] for pair in pairs]) for side in (0, 1))
    exact = 2 * sum(math.comb(won + lost, k) for k in range(lost + 1)) / 2 ** (won + lost)
    long, short = generator(0), generator(0)
    [p] = permutation_test(a, b, paired=True, draws=50_000, rng=long)
    permutation_test(a, b, paired=True, draws=1999, rng=short)
    assert 0.8 * exact < p < 2.5 * exact
    assert (long.random() == short.random()) is has_few_draws
