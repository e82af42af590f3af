"""Gives each word of a sentence a kind, by word order and the dictionary first, then the tagger."""

from collections.abc import Container
from enum import Enum, auto

from .._phrases import is_number
from .._pronouns import FEMININES
from .._words import Word
from ._lists import listed


class Kind(Enum):
    NOUN = auto()
    SUBJECT = auto()  # il, nous, cela
    PRONOUN = auto()  # eux, celui, chacun
    CLITIC = auto()
    DETERMINER = auto()
    BEFORE = auto()  # an adjective or a number before its noun
    ADJECTIVE = auto()
    FINITE = auto()
    INFINITIVE = auto()
    GERUND = auto()
    PAST = auto()  # a participle after "avoir"
    ADVERB = auto()
    PREPOSITION = auto()
    JOINER = auto()
    SUBORDINATOR = auto()
    OTHER = auto()


VERBS = (Kind.FINITE, Kind.INFINITIVE, Kind.GERUND, Kind.PAST)
_CLITICS = frozenset("me m' te t' se y".split())
_RANKS = frozenset("bienvenus seuls premiers derniers meilleurs".split())
_LIKE_ARTICLES = frozenset("le la les l' leur".split())
_CAN_STAND_ALONE = frozenset("tous toutes certains certaines plusieurs aucun nul un une".split())


def read_kinds(words: list[Word], nouns: Container[Word]) -> dict[Word, Kind]:
    """`nouns` are known to be nouns."""
    kinds: dict[Word, Kind] = {}
    for word in words:
        leads = word.next in nouns and word.is_in("prenominal") and word.next.lower not in FEMININES
        if leads and kinds.get(word.prev) in (Kind.DETERMINER, Kind.BEFORE):
            kinds[word] = Kind.BEFORE
        elif word in nouns:
            kinds[word] = Kind.PRONOUN if word.lower in FEMININES else Kind.NOUN
        else:
            kinds[word] = _closed(word, kinds) or _open(word, kinds)
    return kinds


def is_the_latter(word: Word) -> bool:
    """As in "ce dernier répond", unlike "ce dernier point"."""
    if word.lower not in ("dernier", "derniers") or word.prev.lower not in ("ce", "ces"):
        return False
    after = word.next
    is_noun = after.is_in("noun") and after.pos not in ("VERB", "AUX", "ADV", "PRON")
    return not is_noun or after.is_in("function_word", "copula", "preposition", "determiner")


def is_third_plural(verb: Word) -> bool:
    form = verb.lower
    if form.endswith("ient") and not form.endswith(("aient", "oient", "uient")):
        return not form.endswith(("vient", "tient")) or form in ("envient", "initient")
    return form.endswith(("ent", "ont")) and form not in ("sent", "ment", "consent", "ressent")


def is_third_singular(verb: Word) -> bool:
    return not (is_third_plural(verb) or verb.lower.endswith(("s", "z", "x", "ai")))


def _closed(word: Word, kinds: dict[Word, Kind]) -> Kind | None:
    form, before = word.lower, kinds.get(word.prev)
    if not word.is_alpha:
        if is_number(word):
            counts = word.next.is_in("noun", "adjective") and word.next.ends_as_plural
            return Kind.BEFORE if counts and not word.next.is_in("function_word") else Kind.NOUN
        return Kind.NOUN if form == "%" else Kind.JOINER if form in "&/" else Kind.OTHER
    if form in ("nous", "vous", "lui", "elle", "elles"):
        is_gerund = word.prev.lower == "en" and word.next.lower.endswith("ant")
        if before is Kind.PREPOSITION and not (is_gerund or _is_infinitive(word.next)):
            return Kind.PRONOUN
        opens = before not in (Kind.SUBJECT, Kind.CLITIC) and word.prev.lower not in ("ne", "qui")
        if form == "lui":
            return Kind.CLITIC if _verb_follows(word) or word.prev.lower == "-" else Kind.PRONOUN
        return Kind.SUBJECT if form[0] == "e" or (opens and _is_own_verb(word)) else Kind.CLITIC
    if form in listed("subject") or (form == "ce" and _verb_follows(word, strict=True)):
        return Kind.SUBJECT
    if form in listed("stressed") or (form == "ce" and word.next.lower in listed("subordinator")):
        return Kind.PRONOUN
    if is_the_latter(word):
        return Kind.PRONOUN
    if form == "s'":
        return Kind.SUBORDINATOR if word.next.lower in ("il", "ils") else Kind.CLITIC
    if form in _CLITICS or (form == "t" and word.prev.lower == "-"):
        return Kind.CLITIC
    if form in _LIKE_ARTICLES and _is_clitic(word, before):
        return Kind.CLITIC
    if form == "en":
        is_clitic = _verb_follows(word, strict=True) and not word.next.lower.endswith("ant")
        return Kind.CLITIC if is_clitic else Kind.PREPOSITION
    if form in ("quel", "quels") and (word.next.is_in("copula") or word.next.lower[:2] == "qu"):
        return Kind.ADJECTIVE
    if "par contre" in (f"{form} {word.next.lower}", f"{word.prev.lower} {form}"):
        return Kind.ADVERB
    if form == "un" and word.next.lower == "peu":
        return Kind.ADVERB
    if form in _CAN_STAND_ALONE and _stands_alone(word, kinds):
        return Kind.PRONOUN
    if form == "tout" and not word.next.is_in("noun", "determiner", "prenominal"):
        return Kind.ADVERB
    if form in ("tous", "toutes") or word.is_in("determiner"):
        is_adjective = form.startswith(("différent", "divers", "tel", "certain", "nul"))
        alone = not word.next.is_in("noun", "adjective") or word.next.is_in("function_word")
        return None if is_adjective and alone else Kind.DETERMINER
    if before is Kind.DETERMINER and word.is_in("noun") and form not in listed("plain_adverb"):
        return None
    if word.is_in("preposition") or form in listed("more_prepositions"):
        return Kind.PREPOSITION
    if form in listed("joiner"):
        return Kind.JOINER
    if form in listed("subordinator") or form in listed("relative"):
        return Kind.SUBORDINATOR
    if form in listed("plain_adverb"):
        is_noun = form in ("ensemble", "bien", "mal", "pas") and before is Kind.DETERMINER
        return Kind.NOUN if is_noun and word.pos == "NOUN" else Kind.ADVERB
    if form == "soit" and (word.prev.is_in("copula") or word.prev.lower == ","):
        return Kind.ADVERB
    if form == "été":
        return Kind.PAST if _auxiliary(word, kinds).lower in listed("have") else Kind.NOUN
    if form in listed("have") or form in listed("be"):
        return _verb_kind(word)
    if is_number(word):
        return Kind.BEFORE if word.next.is_in("noun", "adjective", "numeral") else Kind.NOUN
    return None


def _open(word: Word, kinds: dict[Word, Kind]) -> Kind:
    before, pos = kinds.get(word.prev), word.pos
    noun, adjective, verb = word.is_in("noun"), word.is_in("adjective"), word.is_in("verb")
    if not (noun or adjective or verb or word.is_in("adverb")):
        return _unknown(word, before)
    auxiliary = _auxiliary(word, kinds)
    if word.is_in("participle") and auxiliary.lower in listed("have"):
        return Kind.PAST
    negated = word.prev.lower in ("ne", "n'", "qui")
    if (verb or not (adjective or word.is_in("adverb"))) and (
        negated or before is Kind.CLITIC or (before is Kind.SUBJECT and word.prev.prev.lower != "-")
    ):
        return _verb_kind(word)
    if word.is_in("adverb") and not (noun or adjective or verb):
        return Kind.ADVERB
    if word.lower in ("seul", "seuls") and auxiliary.is_in("copula"):
        return Kind.ADJECTIVE
    if adjective and _precedes_noun(word, kinds):
        return Kind.BEFORE
    if word.lower in _RANKS and _auxiliary(word.prev, kinds).is_in("copula"):
        return Kind.ADJECTIVE
    if before in (Kind.DETERMINER, Kind.BEFORE):
        return Kind.NOUN if noun or not adjective else Kind.ADJECTIVE
    if word.is_capitalised and not (word.opens_clause or word.sentence.is_title_case):
        return Kind.NOUN
    if verb and _is_verb_here(word, noun, adjective, auxiliary, before):
        return _verb_kind(word)
    if adjective and noun:
        if before is Kind.PREPOSITION and word.prev.lower != "comme":
            return Kind.NOUN
        labels = word.next.text[:1].isupper() or is_number(word.next)
        if labels and before is Kind.NOUN and pos == "NOUN" and word.is_in("mostly_noun"):
            return Kind.NOUN  # "un peintre fin XIXe"
        follows = before in (Kind.NOUN, Kind.ADJECTIVE, Kind.ADVERB) or auxiliary.is_in("copula")
        if follows or word.prev.lower in ("tous", "chacun") or pos in ("ADJ", "VERB"):
            return Kind.ADJECTIVE
        is_listed = before is Kind.JOINER and kinds.get(word.prev.prev) is Kind.ADJECTIVE
        is_listed = is_listed or (word.prev.lower == "voire" and word.prev.prev.lower == ",")
        is_noun = word.is_in("mostly_noun") and word.prev.lower != "voire"
        return Kind.ADJECTIVE if is_listed and not is_noun else Kind.NOUN
    return Kind.ADJECTIVE if adjective else Kind.NOUN if noun else Kind.ADVERB


def _is_verb_here(
    word: Word, noun: bool, adjective: bool, auxiliary: Word, before: Kind | None
) -> bool:
    if not (noun or adjective):
        return True
    if auxiliary.is_in("copula") and adjective:
        return False
    if before is Kind.PREPOSITION:
        is_gerund = word.prev.lower == "en" and word.lower.endswith("ant")
        return is_gerund or (_is_infinitive(word) and word.pos != "NOUN")
    if is_third_plural(word) and word.prev.ends_as_plural and before is not Kind.FINITE:
        return True
    if word.lower.endswith("ant"):
        takes_object = word.next.is_in("determiner", "preposition") or _is_infinitive(word.next)
        return (
            word.pos == "VERB" or word.prev.ends_as_plural or (takes_object and word.pos != "ADJ")
        )
    if word.lower.endswith("t") and word.is_in("participle") and before is Kind.NOUN:
        # "le client fait opposition", but "le choix fait par le client"
        if word.next.is_in("determiner") and word.next.lower not in ("du", "des", "au", "aux"):
            return True
        if word.next.lower == "par" or _main_verb_follows(word):
            return False
        if not any(other.pos in ("VERB", "AUX") for other in word.before(30)):
            return word.lower not in ("inscrit", "atteint") or not word.next.is_in("preposition")
    if word.pos not in ("VERB", "AUX"):
        # "le candidat présente un dossier": a feminine cannot follow a masculine noun.
        takes_object = word.next.is_in("determiner") and word.next.lower not in ("du", "des", "au")
        after_noun = before is Kind.NOUN and not word.prev.ends_as_plural
        clashes = word.is_in("adjective_feminine") and word.prev.is_in("noun_masculine")
        return after_noun and not word.ends_as_plural and (takes_object or clashes)
    return not (adjective and "Part" in word.tokens[0].morph.get("VerbForm", []))


def _main_verb_follows(word: Word) -> bool:
    for other in word.after(15):
        if other.lower in listed("subordinator") or other.lower in listed("subject"):
            return False
        is_finite = other.lower in listed("be") or other.lower in listed("have")
        is_finite = is_finite or (other.is_in("verb") and not other.is_in("noun", "adjective"))
        if is_finite and _verb_kind(other) is Kind.FINITE:
            return other.prev.lower not in listed("joiner")
    return False


def _unknown(word: Word, before: Kind | None) -> Kind:
    form = word.lower
    if word.text[0].isupper() or before in (Kind.DETERMINER, Kind.BEFORE):
        return Kind.NOUN
    if form.endswith("ment") and word.pos != "VERB":
        return Kind.ADVERB
    if form.endswith(("é", "és")):
        return Kind.ADJECTIVE
    plural_verb = form.endswith(("ent", "ront")) and "-" not in form
    if plural_verb or word.pos in ("VERB", "AUX") or before in (Kind.SUBJECT, Kind.CLITIC):
        return _verb_kind(word)
    return {"ADJ": Kind.ADJECTIVE, "ADV": Kind.ADVERB, "ADP": Kind.PREPOSITION}.get(
        word.pos, Kind.NOUN
    )


def _verb_kind(word: Word) -> Kind:
    if word.lower.endswith("ant"):
        return Kind.GERUND
    return Kind.INFINITIVE if _is_infinitive(word) else Kind.FINITE


def _is_infinitive(word: Word) -> bool:
    form = word.lower
    if not word.is_in("verb") and word.pos != "VERB":
        return False
    if form.endswith("re"):
        sure = form.endswith(("ndre", "ttre", "aire", "aître", "être", "ivre", "uire", "crire"))
        return sure or "Inf" in word.tokens[0].morph.get("VerbForm", [])
    return form.endswith(("er", "ir"))


def _auxiliary(word: Word, kinds: dict[Word, Kind]) -> Word:
    """The word before, past adverbs and an inverted subject."""
    before = word.prev
    while before and (
        kinds[before] is Kind.ADVERB
        or before.lower in ("-", '"', "tous", "chacun", "rien")
        or before.prev.lower == "-"
    ):
        before = before.prev
    return before


def _verb_follows(word: Word, *, strict: bool = False) -> bool:
    after = word.next
    if after.lower in listed("have") or after.lower in listed("be"):
        return after.lower != "été"
    if after.lower in ("en", "y", "ne", "n'"):
        return not strict or after.lower[0] == "n"
    return after.is_in("verb") and not (strict and after.is_in("noun", "adjective"))


def _is_own_verb(pronoun: Word) -> bool:
    ending = "ez" if pronoun.lower == "vous" else "ons"
    return pronoun.prev.lower == "-" or any(
        word.lower.endswith((ending, "êtes", "faites", "dites", "sommes"))
        for word in pronoun.after(4)
    )


def _is_clitic(word: Word, before: Kind | None) -> bool:
    after = word.next
    if after.lower in ("lui", "leur", "y") or _verb_follows(word, strict=True):
        return not (after.lower == "être" and word.lower == "l'" and after.next.is_in("adjective"))
    if word.prev.lower == "-" and word.prev.prev.is_in("verb"):
        return not after.is_in("noun")
    if not after.is_in("verb"):
        return after.pos == "VERB" and not after.is_in("noun", "adjective")
    if word.prev.lower in ("ne", "en") or before is Kind.CLITIC:
        return True
    if before is Kind.SUBJECT and word.prev.prev.lower != "-":
        return True
    if word.lower == "les" and not after.ends_as_plural:
        return True
    return after.pos in ("VERB", "AUX") and (word.pos == "PRON" or word.prev.lower == "qui")


def _stands_alone(word: Word, kinds: dict[Word, Kind]) -> bool:
    after = word.next
    if word.lower in ("tous", "toutes"):
        if _auxiliary(word, kinds).is_in("copula") and not after.is_in("determiner"):
            return True
        is_noun = after.pos == "NOUN" or word.prev.is_in("preposition")
        if is_noun and after.is_in("noun") and after.ends_as_plural:
            return False
        return not (after.is_in("plural_determiner") or after.lower in ("ceux", "celles"))
    if word.lower.startswith(("certain", "nul")) and _auxiliary(word, kinds).is_in("copula"):
        return False
    if after.lower in ("de", "d'", "des", "ne", "n'", "se", "s'") or not after.is_alpha:
        return after.lower not in ('"', "(") and not is_number(after)
    return word.lower[0] != "u" and _verb_follows(word, strict=True)


def _precedes_noun(word: Word, kinds: dict[Word, Kind]) -> bool:
    after, before = word.next, word.prev
    if not after.is_in("noun", "prenominal") or after.is_in("function_word", "determiner"):
        return False
    if after.is_in("preposition", "copula") or after.lower in listed("plain_adverb"):
        return False
    while kinds.get(before) is Kind.ADVERB:
        before = before.prev
    if word.is_in("prenominal"):
        is_noun = word.is_in("noun") and after.pos in ("VERB", "ADJ", "AUX")
        return kinds.get(before) not in (Kind.NOUN, Kind.ADJECTIVE) and not is_noun
    if kinds.get(before) not in (Kind.DETERMINER, Kind.BEFORE) and before.lower not in ("de", "d'"):
        return False
    if not word.is_in("noun"):
        return True
    return not (word.is_in("mostly_noun") or after.is_in("adjective", "verb"))
