"""Proper names: of people, and of the streets, bodies and works whose names hold a human noun."""

from ._words import EDGE, Word

_GIVEN = ("given_male", "given_female", "given_either")
_NAME_LINKS = frozenset("de des du d' l' la le les pour aux au sur et".split())
_PARTICLES = frozenset({"de", "d'", "van", "von", "le", "la", "du"})


def is_common(word: Word) -> bool:
    return word.is_in(
        "noun", "adjective", "verb", "adverb", "function_word", "determiner", "preposition"
    )


def is_given_name(word: Word) -> bool:
    if not word.text[:1].isupper():
        return False
    first = word.lower.partition("-")[0]
    if not (word.is_in(*_GIVEN) or first != word.lower and Word(first, first, []).is_in(*_GIVEN)):
        return False
    if word.is_in("proper_name") and word.prev.is_in("preposition", "determiner"):
        return is_name_part(word.next)  # "en France", "à Nancy"
    if not is_common(word):
        return True
    # "Pierre" and "Rose" are words too.
    if word.opens_clause or word.sentence.is_title_case or word.text.isupper():
        return not word.is_in("function_word", "determiner") and (
            is_name_part(word.next) or word.next.is_in("copula", "present_auxiliary")
        )
    return not word.prev.is_in("determiner")


def is_name_part(word: Word) -> bool:
    """A capital that neither the sentence's start nor a heading explains."""
    if not word.text[:1].isupper() or word.is_in("function_word", "determiner", "preposition"):
        return False
    if word.opens_clause or word.sentence.is_title_case or word.text.isupper():
        return not is_common(word)
    return True


def is_person_name(word: Word) -> bool:
    """Whether the word is part of what is surely someone's name."""
    if is_title(word) or is_given_name(word):
        return True
    if not is_name_part(word):
        return False
    before = word.prev.prev if word.prev.lower in _PARTICLES else word.prev
    if word.is_in("surname") or is_title(word.prev) or is_given_name(before):
        return True
    return _is_unknown_name(word) and (_is_unknown_name(word.prev) or _is_unknown_name(word.next))


def _is_unknown_name(word: Word) -> bool:
    return word.text.istitle() and not is_common(word) and not word.is_in("proper_name")


def is_title(word: Word) -> bool:
    after = word.next.next if word.next.lower == "." else word.next
    is_initial = len(word.text) == 2 and word.text[0].isupper() and word.text[1] == "."
    if not (word.is_in("title") or is_initial) or len(word.text) < 4 and word.text.islower():
        return False
    return after.text[:1].isupper() and not after.is_in("determiner", "function_word")


def could_be_surname(word: Word) -> bool:
    """A name that is not a known place, product or acronym."""
    if is_person_name(word):
        return True
    return is_name_part(word) and word.is_capitalised and not word.is_in("proper_name")


def name_after(word: Word) -> Word:
    """The first word of a name that starts here, past a particle such as "de"."""
    if word.lower in _PARTICLES and word.next.is_in("surname") and word.next.is_capitalised:
        return word.next if word.lower != "de" or word.next.lower == "gaulle" else EDGE
    return word if could_be_surname(word) else EDGE


def in_proper_name(word: Word, *, demonym: bool) -> bool:
    """Whether a human noun is only part of a name: "Mme Berger", "l'Ordre des avocats"."""
    capital = word.text[0].isupper()
    prev = word.prev
    if capital and not word.sentence.is_title_case and not word.text.isupper():
        if is_title(prev) or is_given_name(prev) or prev.lower == "." and is_title(prev.prev):
            return True
        if is_given_name(word) and not prev.is_in("determiner", "prenominal", "numeral"):
            return True
        if _in_title_of_work(word):
            return True
        bare = not prev.is_in("determiner", "prenominal", "numeral", "coordinator")
        if bare and not demonym and not word.opens_clause and prev.lower not in ("que", "qu'"):
            return prev.lower != "," and not prev.text[:1].isdigit() or not word.lower.endswith("s")
    elif capital and (is_title(prev) or is_given_name(prev)):
        return True
    return _completes_name(word, demonym)


def _in_title_of_work(word: Word) -> bool:
    """A capitalised article inside a sentence: "lire Les Misérables"."""
    article = word.prev.prev if word.prev.is_in("prenominal") else word.prev
    if not (article.is_in("determiner") and article.text[0].isupper()):
        return False
    closed = any(after.lower == '"' for after in word.after(4))
    return not article.opens_clause or article.prev.lower == '"' and closed


def _completes_name(word: Word, demonym: bool) -> bool:
    """Walks back over "de", nouns and adjectives to the capitalised word that opens a name."""
    link = word.prev.prev if word.prev.is_in("prenominal") else word.prev
    if (
        link.lower not in _NAME_LINKS
        or link.lower in ("le", "les", "l'", "et")
        and link.prev.lower not in ("de", "pour", "sur")
    ):
        return False
    heading = word.sentence.is_title_case
    # A contract capitalises its terms: "les Données du Client" names nothing.
    capital = word.is_capitalised and not (heading or demonym or word.is_in("defined_term"))
    direct = True
    for head in link.before(9):
        if head.is_in("street") and word.text[0].isupper() and direct:
            return not heading or head.prev.lower == ","
        if head.is_capitalised and head.is_in("name_head"):
            return capital or not head.opens_clause or head.prev.lower == '"'
        if head.is_capitalised and head.is_in("noun") and not head.is_in("adjective"):
            return direct and capital and not head.opens_clause
        if head.lower in ("au", "aux", "pour", "les") and not head.prev.is_in("name_head"):
            return False
        if (
            head.lower in _NAME_LINKS
            or head.is_in("adjective")
            and head.prev.is_in("noun", "adjective")
        ):
            continue
        if not (head.is_in("noun") and head.prev.lower in _NAME_LINKS) or head.is_in(
            "function_word"
        ):
            return False
        direct = False
    return False
