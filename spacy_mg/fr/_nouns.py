"""Whether a word of the lexicon is used as a noun, and the shape of its noun phrase.

The tagger often takes "l'étudiant" for an adjective, so the neighbouring words decide first.
"""

from ._data import word_list
from ._entry import Entry
from ._words import EDGE, Word

_DEGREE = frozenset({"plus", "moins", "très", "tout", "si", "trop", "assez", "bien", "mieux"})
_ARTICLES = frozenset({"le", "la", "les", "l'", "leur"})
_SUBJECTS = frozenset("je j' tu il elle on nous vous ils elles c' ce".split())
_SEPARATORS = frozenset(",/;")


def is_number(word: Word) -> bool:
    return word.text[:1].isdigit() or word.lower.split("-")[0] in word_list("numeral")


def phrase_start(word: Word) -> Word:
    """The first of the adjectives and numbers before a noun, or the noun."""
    first = word
    for _ in range(5):
        prev = first.prev
        if prev.lower in ("plus", "moins", "très") and first is not word:
            first = prev
        elif is_number(prev) or _precedes_noun(prev, word):
            first = prev
        else:
            break
    return first


def _precedes_noun(adjective: Word, noun: Word) -> bool:
    if adjective.is_in("prenominal"):
        return not _follows_noun(adjective)
    # Any adjective can, in a flourish: "nos généreux donateurs".
    after_article = adjective.prev.is_in("determiner") and not adjective.is_in("mostly_noun")
    return after_article and is_adjective(adjective) and not noun.is_in("adjective")


def _follows_noun(adjective: Word) -> bool:
    return is_plain_noun(adjective.prev) and not adjective.prev.is_in("prenominal")


def determiner(word: Word) -> Word:
    """The noun's determiner, a number included, or EDGE."""
    first = phrase_start(word)
    if first.prev.is_in("determiner"):
        return first.prev
    return first if first is not word and is_number(first) else EDGE


def introducer(word: Word) -> Word:
    """The word before the whole noun phrase."""
    first = phrase_start(word)
    if first.prev.is_in("determiner"):
        first = first.prev
    return first.prev.prev if first.prev.lower in ("tous", "toutes") else first.prev


def is_plain_noun(word: Word) -> bool:
    """Whether any word, in the lexicon or not, is a noun here."""
    if not word.is_in("noun") or word.is_in("function_word", "determiner", "preposition", "copula"):
        return False
    if is_number(word):
        return False
    if not word.is_in("adjective", "verb", "adverb"):
        return True
    if word.prev.is_in("determiner") and not _is_object_pronoun(word.prev):
        return True
    if word.prev.is_in("subject_pronoun", "copula", "present_auxiliary"):
        return False
    return word.pos == "NOUN" or word.is_in("mostly_noun") and word.pos not in ("VERB", "ADJ")


def subject_of(verb: Word) -> Word:
    """The subject of the nearest clause before a word, or EDGE."""
    for before in verb.before(14):
        if before.lower in _SUBJECTS or before.dep.startswith("nsubj") and before.lower != "qui":
            return before
    return EDGE


def is_adjective(word: Word) -> bool:
    return word.is_in("adjective") and not word.is_in(
        "function_word", "determiner", "preposition", "copula"
    )


def why_not_noun(word: Word, entry: Entry, after_person: bool) -> str | None:
    """`after_person`: whether a list of people leads up to this word."""
    first = phrase_start(word)
    article = determiner(word)
    before = first.prev
    is_verb = word.is_in("verb")
    if word.prev.is_in("subject_pronoun") or is_verb and _is_used_as_verb(word):
        return "a verb here"
    if word.prev.lower in ("très", "trop", "assez") and not article:
        return "an adjective here"
    if word.is_in("adjective") and _qualifies_next(word, entry):
        return "an adjective here"
    if word.prev.lower in ("plus", "moins") and word.is_in("adjective"):
        return None if _is_superlative_noun(word, entry) else "an adjective here"
    if article and not (is_number(article) and _is_year(article)):
        if article.lower == "tout" and (entry.noun < 0.5 or article.prev.is_in("copula")):
            return "an adjective here"
        return None
    if first is not word and first.is_in("prenominal") and entry.noun > 0.2:
        return None
    if is_plain_noun(before) or is_adjective(before) and _follows_noun(before):
        if not before.is_in("appointing", "seeking") and not (is_verb and word.pos == "VERB"):
            return "an adjective here" if word.is_in("adjective") else "it only qualifies a noun"
    if not word.is_in("adjective", "verb", "adverb", "preposition"):
        return None
    if _is_bare_noun(word, entry, after_person):
        return None
    return "a verb here" if is_verb and word.pos in ("VERB", "AUX") else "an adjective here"


def _is_year(number: Word) -> bool:
    return len(number.text) == 4 and number.text[:2] in ("19", "20") and number.prev.is_in("noun")


def _is_used_as_verb(word: Word) -> bool:
    if _is_object_pronoun(word.prev):
        return True
    if determiner(word):
        return False
    takes_object = word.next.is_in("determiner") and word.next.lower not in (
        "du",
        "des",
        "au",
        "aux",
    )
    if word.lower.endswith("er"):  # "pour boucher un trou"
        governed = word.prev.is_in("preposition", "verb_lead_in")
        return governed and (takes_object or word.pos == "VERB")
    if word.lower.endswith("ant"):  # "un logo représentant un lion"
        return (
            word.prev.lower == "en"
            or not word.prev.is_in("preposition")
            and (takes_object or word.next.is_in("adverb"))
        )
    return False


def _is_object_pronoun(word: Word) -> bool:
    """ "il le guide", "en les aidant"."""
    if word.lower not in _ARTICLES:
        return False
    if word.prev.is_in("subject_pronoun"):
        return not word.prev.prev.is_in("verb", "copula", "present_auxiliary") or word.pos == "PRON"
    return word.prev.lower == "en" or word.pos == "PRON" and word.next.pos == "VERB"


def _qualifies_next(word: Word, entry: Entry) -> bool:
    """ "les jeunes parents", but not "les jeunes motivés"."""
    after = word.next
    if word.is_in("prenominal") and after.is_in("coordinator") and after.next.is_in("prenominal"):
        return is_plain_noun(after.next.next)
    if after.is_in("function_word", "determiner", "preposition", "copula") or not after.is_alpha:
        return False
    if not word.is_in("prenominal"):
        return (
            entry.noun < 0.5
            and after.is_in("noun")
            and not after.is_in("adjective", "verb", "adverb")
        )
    if word.lower.endswith(("s", "x")) != after.lower.endswith(("s", "x")):
        if not (after.is_in("invariable") or word.is_in("invariable")):
            return False
    if after.is_in("verb") and after.pos in ("VERB", "AUX") and not after.is_in("mostly_noun"):
        return False
    return after.is_in("noun", "prenominal") or not after.is_in("adjective", "verb", "adverb")


def _is_superlative_noun(word: Word, entry: Entry) -> bool:
    """ "aider les plus démunis", but not "les pays les plus pauvres"."""
    article = word.prev.prev
    if article.lower not in ("les", "des", "aux") or entry.person < 0.3:
        return False
    before = article.prev
    if article.lower == "les" and (
        before.is_in("copula")
        or is_plain_noun(before)
        or is_adjective(before)
        and before.pos != "VERB"
    ):
        return False
    return word.is_in("people_by_degree") and before.lower not in ("un", "une", "parmi")


def _is_bare_noun(word: Word, entry: Entry, after_person: bool) -> bool:
    """A word that could be an adjective or a verb, with no determiner to tell."""
    prev = word.prev
    plural = (
        word.lower in entry.masculine_plural + entry.feminine_plural and word.lower != entry.lemma
    )
    mostly_noun = entry.noun >= 0.6
    if prev.lower in ("que", "qu'") and prev.prev.lower == "tant":
        return True
    if prev.is_in("preposition"):
        if prev.prev.lower in ("chose", "rien", "quoi", "quelqu'un"):
            return False
        if prev.lower == "en":
            return plural and mostly_noun
        if prev.prev.is_in("post") or prev.lower == "comme":
            return entry.noun >= 0.3 or word.lower.endswith("ant")
        return plural or mostly_noun or entry.demonym and word.is_capitalised
    if entry.demonym:
        return word.is_capitalised and not word.opens_clause and not word.sentence.is_title_case
    if prev.is_in("seeking"):
        return entry.noun >= 0.3
    if prev.is_in("copula", "appointing"):
        if (
            word.is_in("attribute_adjective")
            or word.next.lower in ("par", "à", "au", "aux")
            and word.is_in("participle")
        ):
            return False
        return entry.noun >= 0.7 and not word.is_in("participle") or word.is_in("attribute_noun")
    if prev.is_in("coordinator") or prev.lower in _SEPARATORS:
        if after_person:
            return entry.noun >= 0.3 or plural and word.pos == "NOUN"
        if (
            word.is_in("participle", "attribute_adjective")
            and not plural
            or is_adjective(prev.prev)
            and entry.noun < 0.8
        ):
            return False
        return mostly_noun and word.pos != "VERB" and not word.is_in("participle")
    if word.opens_clause:
        if word.is_in("participle") and (word.next.is_in("preposition") or not plural):
            return False
        if word.is_in("verb") and word.next.is_in("determiner"):
            return False
        return mostly_noun or plural and (entry.noun >= 0.3 or word.pos == "NOUN")
    return word.pos == "NOUN" and entry.noun >= 0.8 and prev.lower not in _DEGREE
