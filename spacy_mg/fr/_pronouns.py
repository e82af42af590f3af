"""Masculine pronouns that mean people by themselves: "ceux qui", "chacun", "ouvert à tous"."""

from collections.abc import Callable, Container

from ._nouns import determiner, is_adjective, is_number, is_plain_noun
from ._senses import is_human_verb, verb_after
from ._words import Word

FEMININES = {
    "ceux": "celles",
    "celui": "celle",
    "chacun": "chacune",
    "certains": "certaines",
    "tous": "toutes",
    "un": "une",
    "aucun": "aucune",
    "nul": "nulle",
    "quelques-uns": "quelques-unes",
    "aucuns": "aucunes",
}

_RELATIVE = frozenset({"qui", "que", "qu'", "dont"})
# After these, "ceux" picks among things that were just named.
_SELECTING = frozenset(
    "comme surtout notamment particulier particulièrement compris sauf que exemple seulement "
    "uniquement même spécialement".split()
)


def is_generic_pronoun(word: Word, people: Container[Word]) -> bool:
    """`people` are the text's human nouns."""
    test = _TESTS.get(word.lower)
    return test is not None and not word.inclusive and test(word, people)


def _among_us(word: Word) -> bool:
    """ "l'un de vous", "certains d'entre nous"."""
    link, *rest = [w.lower for w in word.after(3)] + ["", ""]
    rest = rest[1:] if rest[0] == "entre" else rest
    return link in ("de", "d'", "parmi") and rest[0] in ("nous", "vous")


def _antecedents(word: Word, *, plural: bool, sentences: int) -> list[Word]:
    """Masculine nouns that the pronoun could take up, nearest first."""
    words = word.before(25)
    for sentence in word.sentence.earlier(sentences):
        words += sentence.words[:-40:-1]
    return [
        other
        for other in words
        if is_plain_noun(other)
        and not other.is_in("noun_feminine")
        and _is_plural(other) == plural
        and (determiner(other) or plural)
    ]


def _is_plural(noun: Word) -> bool:
    if noun.is_in("invariable"):
        article = determiner(noun)
        return article.is_in("plural_determiner") or is_number(article)
    return noun.lower.endswith(("s", "x"))


def _demonstrative(word: Word, people: Container[Word]) -> bool:
    if _among_us(word):
        return True
    after = word.next
    relative = after.lower in _RELATIVE or after.is_in("preposition") and after.next.lower == "qui"
    if not (relative or after.is_in("verb") and after.lower.endswith("ant")):
        return False
    plural = word.lower == "ceux"
    before = word.prev.prev if word.prev.lower == "tous" else word.prev
    nouns = _antecedents(word, plural=plural, sentences=0 if word.prev else 1)
    verb = verb_after(word)
    acts = is_human_verb(verb) or verb.is_in("human_state") or after.next.lower == "qui"
    if before.lower == "pour" or before.lower in ("à", "de") and before.prev.is_in("to_people"):
        return acts or plural or not nouns
    if not nouns:
        picks = before.is_in("verb", "copula") and not before.is_in("verb_lead_in")
        return acts or not picks and (plural or before.lower != "est")
    if nouns[0] in people:
        return (
            before.lower not in _SELECTING
            and before.lower not in ("et", ",", "ou")
            and acts
            and bool(word.prev)
        )
    return acts and after.lower not in ("que", "qu'", "dont")


def _each(word: Word, people: Container[Word]) -> bool:
    if _among_us(word):
        return True
    before, after = word.prev, word.next
    if (
        after.lower in ("de", "d'", "des")
        and not after.next.is_in("verb")
        or after.lower == "pour"
        and after.next.lower == "soi"
    ):
        return False
    if before.lower == "un" and before.prev.lower == "tout":
        return True
    if after.lower in ("son", "sa", "ses", "chez") and before.lower in ("", "à", ",", "et"):
        return False  # "à chacun son tour"
    nouns = _antecedents(word, plural=True, sentences=0 if word.prev else 1)
    if before.is_in("preposition"):
        counted = any(is_number(determiner(noun)) for noun in nouns[:2])
        return not counted and not (
            before.lower in ("pour", "dans", "sur")
            and nouns
            and nouns[0] not in people
            and after.lower == ","
        )
    if (
        before.is_in("verb", "participle", "copula", "noun")
        and not before.is_in("function_word", "adverb")
        or before.is_in("present_auxiliary")
    ):
        # Floating, unless it is the object: "ils ont chacun", "inviter chacun à".
        return after.lower == "à" and after.next.is_in("verb", "verb_lead_in")
    if (
        after.lower in ("avec", "ayant", "étant")
        or after.lower.endswith("ant")
        or not after.is_alpha
        or after.is_in("participle")
        and not after.is_in("verb")
    ):
        return False
    if not nouns or before.lower in ("que", "qu'", "où", "si"):
        return True
    return nouns[0] not in people and (
        is_human_verb(verb_after(word)) or verb_after(word).is_in("human_state")
    )


def _some(word: Word, people: Container[Word]) -> bool:
    if _among_us(word):
        return True
    before, after = word.prev, word.next
    if after.lower in ("de", "d'", "des") or before.is_in("copula") or before.lower == "en":
        return False
    if not after.is_alpha or after.is_in("coordinator"):
        return (
            before.lower in ("pour", "selon", "par", "chez")
            or before.lower == "de"
            and before.prev.lower in ("yeux", "avis", "dires")
        )
    if (
        not after.is_in("verb", "verb_lead_in")
        or is_plain_noun(after)
        and after.lower.endswith(("s", "x"))
    ):
        return before.lower in ("pour", "par", "selon") and after.is_in(
            "function_word", "preposition", "determiner"
        )
    nouns = _antecedents(word, plural=True, sentences=1)
    if nouns and nouns[0] in people and nouns[0].lower != "gens":
        return False
    verb = verb_after(word)
    return (
        is_human_verb(verb)
        or not nouns
        and (verb.is_in("copula", "human_state") or not word.sentence.previous)
    )


def _all(word: Word, people: Container[Word]) -> bool:
    before, after = word.prev, word.next
    if (
        after.is_in("determiner")
        and after.lower not in ("un", "une", "le", "la", "l'", "quel", "quelle")
        or is_number(after)
    ):
        return False
    if (
        after.lower in ("ceux", "ceux-ci", "ceux-là", "ensemble")
        or after.is_in("noun", "adjective")
        and after.lower.endswith(("s", "x"))
        and not after.is_in("preposition", "function_word")
    ):
        return False
    if before.lower in ("à", "pour", "de", "par", "avec", "entre", "contre", "envers"):
        return True
    return before.lower in ("bonjour", "salut", "chers", "bonsoir") and not is_adjective(after)


def _nobody(word: Word, people: Container[Word]) -> bool:
    return word.next.lower in ("ne", "n'") and not word.prev.is_in("noun", "copula")


_TESTS: dict[str, Callable[[Word, Container[Word]], bool]] = {
    "ceux": _demonstrative,
    "celui": _demonstrative,
    "chacun": _each,
    "certains": _some,
    "quelques-uns": _some,
    "tous": _all,
    "nul": _nobody,
    "un": lambda word, _: _among_us(word),
    "aucun": lambda word, _: _among_us(word),
    "aucuns": lambda word, _: word.prev.lower == "d'",
}
