"""Tells from a dictionary's definitions how likely a noun is to mean a person."""

import re
from collections.abc import Container
from typing import NamedTuple

_OPENERS = frozenset(
    "personne personnes celui celle ceux quelqu'un quiconque individu homme femme membre "
    "habitant habitante".split()
)
_NOT_A_NOUN = re.compile(
    r"(qui|relati[fv]|qualifie|se dit|dont|de |d'|du |propre|en |à |caractéris|où|que |qu')"
)
_FORM_OF = re.compile(
    r"(?:variante|synonyme|féminin|autre (?:orthographe|graphie))\b.* d[e'] ?(\S+)"
)
_ARTICLE = re.compile(r"^(?:une?|le|la|toute?|jeune|petite?|ancien(?:ne)?|mauvaise?|grande?) |^l'")
_INHABITANT = re.compile(
    r"Habitant|Citoyen|Ressortissant|Originaire|Membre d(?:'un|u) peuple"
    r"|Personne (?:origi|habit|qui habit|née|nati|appartenant au peuple|de nationalité)"
)
_WORD = re.compile(r"[\w'-]+")


class Senses(NamedTuple):
    person: float
    first: int  # rank of the first human sense among the noun's, from 1; 0 if it has none


class GlossReader:
    """A sense is human if it opens on "Personne", "Celui"... or on a known human noun."""

    def __init__(self, glosses: dict[str, list[str]], human: Container[str]) -> None:
        self._glosses = glosses
        self._human = human

    def senses(self, word: str) -> Senses | None:
        """None if the word has no definition as a noun."""
        definitions = [gloss.lower() for gloss in self._glosses.get(word, ())]
        verdicts = [self._is_human(gloss) for gloss in definitions if not _NOT_A_NOUN.match(gloss)]
        if not verdicts:
            return None
        # Senses come roughly by frequency, which falls fast.
        weights = [rank**-1.5 for rank in range(1, len(verdicts) + 1)]
        share = sum(w for w, human in zip(weights, verdicts, strict=True) if human) / sum(weights)
        return Senses(0.95 * share, verdicts.index(True) + 1 if share else 0)

    def is_demonym(self, word: str) -> bool:
        """Whether the word, with a capital, names the people of a place."""
        capitalised = "-".join(part.capitalize() for part in word.split("-"))
        return any(_INHABITANT.match(gloss) for gloss in self._glosses.get(capitalised, ())[:3])

    def _is_human(self, gloss: str) -> bool:
        form_of = _FORM_OF.match(gloss)
        opening = _WORD.search(form_of[1] if form_of else _ARTICLE.sub("", gloss))
        return bool(opening and (opening[0] in _OPENERS or opening[0] in self._human))
