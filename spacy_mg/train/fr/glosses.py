"""Tells from a dictionary's definitions how likely a noun is to mean a person."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

_OPENERS = frozenset(
    "personne personnes celui celle ceux quelqu'un quiconque individu homme femme membre "
    "habitant habitante spécialiste partisan adepte ouvrier médecin professionnel pratiquant "
    "collectionneur amateur sportif militant employé savant fabricant artisan marchand".split()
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
        definitions = filter(is_noun_sense, self._glosses.get(word, ()))
        verdicts = [self.is_human(gloss) for gloss in definitions]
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

    def is_human(self, gloss: str) -> bool:
        word = opening(gloss)
        return word in _OPENERS or word in self._human


def opening(gloss: str) -> str:
    """The noun that a definition opens on, or that it calls the word a variant of."""
    gloss = gloss.lower()
    form_of = _FORM_OF.match(gloss)
    word = _WORD.search(form_of[1] if form_of else _ARTICLE.sub("", gloss))
    return word[0] if word else ""


def is_noun_sense(gloss: str) -> bool:
    return not _NOT_A_NOUN.match(gloss.lower())


def expand(
    glosses: dict[str, list[str]], openers: Iterable[str] = _OPENERS, rounds: int = 2
) -> dict[str, int]:
    """The words whose first noun sense opens on one of `openers`, then on one of those words.

    Each has the round that found it, from 1.
    """
    first = {w: opening(next(filter(is_noun_sense, senses), "")) for w, senses in glosses.items()}
    found: dict[str, int] = {}
    known = set(openers)
    for number in range(1, rounds + 1):
        new = [word for word, start in first.items() if start in known and word not in found]
        if not new:
            break
        found |= dict.fromkeys(new, number)
        known.update(new)
    return found
