"""What the classifier knows of a pronoun: its likely referents, its clause and its neighbours."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy
from spacy.tokens import Doc, Token

from . import _clauses as clauses
from ._component import Pronoun
from ._cues import GROUPS, Vector, leaning
from ._mentions import NAME, SUBJECTS, Mention, Scene, befalls
from ._pronouns import PAIR
from ._resolver import Anaphor, read_anaphor

Features = dict[str, float]

_NEIGHBOURS, _REACH = 8, 300


class _Reading:
    def __init__(self, scene: Scene, pronoun: Pronoun) -> None:
        self.anaphor: Anaphor = read_anaphor(scene, pronoun)
        self.referents: list[tuple[Mention, float]] = []
        for place, probability, kind in pronoun.note["rivals"]:
            mention = scene.mention_of(scene.doc[place])
            mention.kind = kind or mention.kind
            self.referents.append((mention, probability))
        self.keys = {mention.key: probability for mention, probability in self.referents}
        self.keys[""] = max(1 - sum(self.keys.values()), 0.0)
        self.roles: Features = defaultdict(float, nobody=self.keys[""])
        for mention, probability in self.referents:
            self.roles[mention.role] += probability
        self.clause = _clause(self.anaphor.token)


def describe(doc: Doc, pronouns: list[Pronoun]) -> Iterator[Features]:
    scene = Scene(doc)
    readings = [_Reading(scene, pronoun) for pronoun in pronouns]
    for i, reading in enumerate(readings):
        at = reading.anaphor.token.i
        near = readings[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS + 1]
        near = [other for other in near if abs(other.anaphor.token.i - at) <= _REACH]
        yield _own(reading) | _referents(reading) | _chain(reading, near) | _around(scene, reading)


def _vector(name: str, values: Vector) -> Features:
    return {f"{name} {group}": float(v) / 2 for group, v in zip(GROUPS, values, strict=True)}


def _clause(token: Token) -> Features:
    """Tense and mood: a rule is stated in the present, and a case is told in the past."""
    found = {}
    if token.dep_ in SUBJECTS and befalls(token.head, token.dep_ == "nsubjpass"):
        found["ill"] = 1.0
    for verb in filter(clauses.is_verb, clauses.above(token)):
        finite = next((t for t in verb.lefts if t.dep_ in ("aux", "auxpass")), verb)
        if finite.tag_ in ("VBD", "VBZ", "VBP", "MD"):
            return found | {f"tense {finite.tag_}": 1.0}
    return found


def _own(reading: _Reading) -> Features:
    anaphor = reading.anaphor
    found = {f"case {anaphor.case}": 0.5, "pair": float(anaphor.gender == PAIR)}
    found |= {f"cue {cue}": 0.3 for cue in anaphor.cues}
    return found | reading.clause | _vector("leans", anaphor.leaning)


def _referents(reading: _Reading) -> Features:
    found: Features = defaultdict(float)
    for role, probability in reading.roles.items():
        found[f"role {role}"] = 2 * probability
        found[f"some {role}"] = math.log1p(30 * probability) / 3
    for mention, probability in reading.referents:
        head, role = mention.head, mention.role
        names = [f"kind {mention.kind}", f"{role} determiner {mention.determiner}"]
        names += [f"{role} {name}" for name in reading.clause]
        names += [flag for flag in ("named", "ill", "employed") if getattr(mention, flag)]
        if mention.kind != NAME:
            names += [f"noun {mention.key}", f"capital {head.is_title}"]
            names += [f"is {c.lower_}" for c in head.lefts if c.dep_ in ("amod", "compound")]
        for name in names:
            found[name] += probability
        found[f"{role} share"] += probability * (1 - mention.share)
        for name, value in _vector("noun leans", leaning(clauses.cues(head))).items():
            found[name] += probability * value
    return found


def _chain(reading: _Reading, near: list[_Reading]) -> Features:
    """The pronouns around it, each as much as it is likely to have the same referent."""
    found: Features = defaultdict(float)
    alike = [other for other in near if other.anaphor.gender == reading.anaphor.gender]
    overlaps = [
        sum(min(probability, other.keys.get(key, 0)) for key, probability in reading.keys.items())
        for other in alike
    ]
    total, leans = sum(overlaps), numpy.zeros(len(GROUPS))
    for other, overlap in zip(alike, overlaps, strict=True):
        leans += overlap * other.anaphor.leaning
        for name, value in (*other.roles.items(), *other.clause.items()):
            found[f"chain {name}"] += value * overlap / total
        found["chain has ill"] = max(found["chain has ill"], overlap * other.clause.get("ill", 0))
    for other in near:
        side = "same" if other in alike else "other"
        for role, probability in other.roles.items():
            found[f"{side} gender {role}"] += probability / len(near)
    return found | _vector("chain leans", leans / math.sqrt(total))


def _around(scene: Scene, reading: _Reading) -> Features:
    """Who else the passage is about."""
    anaphor = reading.anaphor
    at = anaphor.token.i
    counts: Counter[str] = Counter()
    for mention in scene.between(at - _REACH, at + _REACH // 2):
        if mention.gender not in (None, anaphor.gender):
            continue
        role = mention.role if mention.share > 0.5 else f"weak {mention.role}"
        counts[f"{'before' if mention.head.i < at else 'after'} {role}"] += 1
        if scene.sentence[mention.head.i] == scene.sentence[at]:
            counts[f"in sentence {role}"] += 1
        if mention.key in anaphor.clause_mates and mention.head != anaphor.subject:
            counts[f"in clause {role}"] += 1
    found = {name: math.log1p(count) / 2 for name, count in counts.items()}
    words = {t.lemma_.lower() for t in scene.doc[max(at - 40, 0) : at + 25] if t.is_alpha}
    return found | {f"word {word}": 0.08 for word in sorted(words)}
