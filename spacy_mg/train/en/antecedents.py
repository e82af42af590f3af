"""Fits what `coref_rules` reads: the weights of its rules, and the table of cues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy
from spacy.tokens import Doc

from ...en import _clauses as clauses
from ...en._component import read_pronouns
from ...en._cues import GROUPS, group_of
from ...en._mentions import Mention, Scene
from ...en._resolver import NOBODY, Anaphor, Candidate, Rules, resolve
from .labels import Gold, gold_of

Choice = tuple[list[Rules], list[bool]]

_ROUNDS, _STEPS, _PENALTY, _RAREST = 3, 250, 1.0, 5
_SMOOTHING, _RAREST_CUE = 8.0, 4


def fit_preferences(docs: Sequence[Doc]) -> Rules:
    """Some rules read earlier decisions, so each round resolves with the last one's weights."""
    scenes = [Scene(doc) for doc in docs]
    weights: Rules = {}
    for _ in range(_ROUNDS):
        weights = _fit([choice for scene in scenes for choice in _choices(scene, weights)])
    return weights


def _choices(scene: Scene, weights: Mapping[str, float]) -> Iterator[Choice]:
    doc = scene.doc
    pronouns = read_pronouns(doc, "coref_rules")
    labels = gold_of(doc)
    seen: dict[int, Gold] = {}
    for (_, note), (anaphor, options) in zip(
        pronouns, resolve(scene, pronouns, weights), strict=True
    ):
        if (gold := labels.get(note["place"][0])) is None:
            continue
        seen[anaphor.token.i] = gold
        right = [_is_right(candidate, gold, seen, doc.text) for candidate, _ in options]
        if any(right):
            yield [rules for _, rules in options], right


def _is_right(candidate: Candidate, gold: Gold, seen: dict[int, Gold], text: str) -> bool:
    if isinstance(candidate, Anaphor):
        other = seen.get(candidate.token.i)
        return bool(other and (other.label, other.word(text)) == (gold.label, gold.word(text)))
    if isinstance(candidate, Mention):
        return gold.has_head(candidate.head, text)
    return gold.antecedent is None


def _fit(choices: list[Choice]) -> Rules:
    """Maximises the probability of the right candidates together, with an L2 penalty."""
    counts = Counter(name for options, _ in choices for name in set().union(*options))
    names = sorted(name for name, count in counts.items() if count >= _RAREST)
    column = {name: i for i, name in enumerate(names)}
    options = [rules for rules_of_choice, _ in choices for rules in rules_of_choice]
    cells = [
        (row, column[name], value)
        for row, rules in enumerate(options)
        for name, value in rules.items()
        if name in column and value
    ]
    rows, columns, values = (numpy.array(part) for part in zip(*cells, strict=True))
    choice = numpy.repeat(numpy.arange(len(choices)), [len(right) for _, right in choices])
    right = numpy.concatenate([right for _, right in choices])
    weights, mean, variance = numpy.zeros((3, len(names)))
    for step in range(1, _STEPS + 1):
        odds = numpy.exp(numpy.bincount(rows, weights[columns] * values, len(options)))
        error = odds / numpy.bincount(choice, odds)[choice]
        error -= odds * right / numpy.bincount(choice, odds * right)[choice]
        gradient = numpy.bincount(columns, error[rows] * values, len(names)) + _PENALTY * weights
        mean, variance = 0.9 * mean + 0.1 * gradient, 0.99 * variance + 0.01 * gradient**2
        weights -= 0.1 * (1 - step / _STEPS) * mean / (numpy.sqrt(variance) + 1e-8)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def count_cues(docs: Iterable[Doc], weights: Mapping[str, float]) -> dict[str, list[float]]:
    """From unlabelled text: the cues of nouns of a known kind, and of well-resolved pronouns."""
    counts: dict[str, numpy.ndarray] = defaultdict(lambda: numpy.zeros(len(GROUPS)))
    for doc in docs:
        scene = Scene(doc)
        for mention in scene.mentions:
            if mention.share > 0.9 and mention.kind not in ("one", "role", "place"):
                for cue in clauses.cues(mention.head):
                    counts[cue][group_of(mention.role)] += 1
        for anaphor, _ in resolve(scene, read_pronouns(doc, "coref_rules"), weights):
            groups = numpy.zeros(len(GROUPS))
            for place, probability in anaphor.referents.items():
                if place != NOBODY and scene.at[place].kind not in ("one", "role", "unknown"):
                    groups[group_of(scene.at[place].role)] += probability
            if groups.max() > 0.6:
                for cue in anaphor.cues:
                    counts[cue] += groups
    prior = sum(counts.values(), numpy.ones(len(GROUPS)))
    prior /= prior.sum()
    return {
        cue: numpy.log((seen + _SMOOTHING * prior) / (seen.sum() + _SMOOTHING) / prior).tolist()
        for cue, seen in counts.items()
        if seen.sum() >= _RAREST_CUE
    }
