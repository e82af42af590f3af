"""Factories of the French components.

spaCy imports this module in every program that makes a `Language`, so it loads nothing itself.
"""

from spacy.language import Language
from spacy.pipeline import Pipe

from .._annotations import GENERICS, HUMAN_NOUNS, INCLUSIVE
from .._scoring import Scorer, score_weights

_SCORER = {"@scorers": "spacy_mg.SpanScorer.v1"}
_SYNTAX = ["token.pos", "token.dep", "token.head"]


@Language.factory(
    "inclusive_marker",
    default_config={"scorer": _SCORER},
    assigns=["doc.spans"],
    default_score_weights=score_weights(INCLUSIVE, 0.0),
)
def make_inclusive_marker(nlp: Language, name: str, scorer: Scorer | None) -> Pipe:
    from .inclusive_marker import InclusiveMarker

    return InclusiveMarker(nlp, name, scorer=scorer)


@Language.factory(
    "human_noun_ruler",
    default_config={"nouns": None, "scorer": _SCORER},
    requires=_SYNTAX,
    assigns=["doc.spans", "span._.mg_reason"],
    default_score_weights=score_weights(HUMAN_NOUNS, 0.0),
)
def make_human_noun_ruler(
    nlp: Language, name: str, nouns: str | None, scorer: Scorer | None
) -> Pipe:
    from .human_noun_ruler import HumanNounRuler

    return HumanNounRuler(nlp, name, nouns=nouns, scorer=scorer)


@Language.factory(
    "mg_detector",
    default_config={"mode": "full", "scorer": _SCORER},
    requires=[*_SYNTAX, "doc.spans"],
    assigns=["doc.spans", "span._.mg_reason", "doc._.mg_score"],
    default_score_weights=score_weights(GENERICS),
)
def make_mg_detector(nlp: Language, name: str, mode: str, scorer: Scorer | None) -> Pipe:
    from .mg_detector import MgDetector

    return MgDetector(nlp, name, mode=mode, scorer=scorer)
