"""Finds the word that gives an epicene noun its gender: "un élève", "les élèves inscrits"."""

from collections.abc import Iterator

from ._mentions import Mention
from ._nouns import determiner, introducer, is_adjective, is_plain_noun, phrase_start
from ._words import Word

_VOWELS = tuple("aàâeéèêiîoôuyœh")
_PARTITIVES = {
    **dict.fromkeys("un chacun aucun certains ceux celui quelques-uns lequel".split(), True),
    **dict.fromkeys("une chacune aucune certaines celles celle quelques-unes".split(), False),
}
_ADVERBIAL = frozenset("fort haut bas juste clair bon cher soit sauf compris exprès".split())


def masculine_mark(mention: Mention) -> Word | None:
    """The word that makes it masculine. None if it is unmarked, feminine or written inclusively."""
    for word, masculine in _marks(mention):
        if word.inclusive:
            return None
        if masculine is not None:
            return word if masculine else None
    return None


def _marks(mention: Mention) -> Iterator[tuple[Word, bool | None]]:
    """Words that agree with the noun, surest first, each with whether it is masculine."""
    noun = mention.word
    article, first = determiner(noun), phrase_start(noun)
    if article.lower in ("mon", "ton", "son") and not article.inclusive:
        # Before a vowel, the feminine takes these too.
        yield article, None if article.next.lower.startswith(_VOWELS) else True
    elif article:
        yield article, _determiner_gender(article)
    if article and article.prev.lower in ("tous", "toutes"):
        yield article.prev, article.prev.lower == "tous"
    for word in noun.before(noun.index - first.index):
        yield word, _gender(word)
    before = introducer(noun)
    whole = before.prev if before.lower in ("de", "d'") else before
    if (
        whole.lower in _PARTITIVES
        and mention.is_plural
        and (whole is not before or article.lower == "des")
    ):
        yield whole, _PARTITIVES[whole.lower]
    if before.lower in ("seul", "seuls", "seule", "seules"):
        yield before, _gender(before)

    # After "les élèves et les professeurs", the masculine may be the other noun's.
    link = before.prev if before.is_in("preposition") else before
    coordinated = link.is_in("coordinator") and link.prev.is_in("noun")
    for word in _adjectives_after(noun):
        if _same_number(word, mention) and not (coordinated and mention.is_plural):
            yield word, _gender(word)
    if not coordinated and _can_be_subject(noun):
        for word in (*_detached(noun), *_attributes(noun)):
            if _same_number(word, mention):
                yield word, _gender(word)


def _determiner_gender(word: Word) -> bool | None:
    if word.is_in("masculine_determiner"):
        return True
    return False if word.is_in("feminine_determiner") else None


def _gender(adjective: Word) -> bool | None:
    if adjective.is_in("adjective_masculine") or adjective.lower in ("bel", "nouvel", "vieil"):
        return True
    return False if adjective.is_in("adjective_feminine") else None


def _same_number(adjective: Word, mention: Mention) -> bool:
    return (
        adjective.is_in("invariable") or adjective.lower.endswith(("s", "x")) == mention.is_plural
    )


def _adjectives_after(noun: Word) -> Iterator[Word]:
    word = noun.next
    for _ in range(6):
        if is_adjective(word) and not (word.is_in("verb") and _is_finite(word)):
            # In "la liste des élèves inscrits" it could agree with an earlier noun.
            if word.lower not in _ADVERBIAL and not _agrees_with_earlier(word, noun):
                yield word
        elif not (
            word.is_in("adverb") or word.lower in ("et", "ou", "non") and word.prev is not noun
        ):
            if not (word.lower == "les" and word.next.lower in ("plus", "moins", "mieux")):
                return
        word = word.next


def _is_finite(word: Word) -> bool:
    """ "l'artiste peint", "l'élève écrit", "l'enfant fait"."""
    return "Fin" in word.tokens[0].morph.get("VerbForm", []) or (
        word.lower.endswith("t")
        and not word.lower.endswith("ant")
        and not word.next.is_in("preposition")
    )


def _agrees_with_earlier(adjective: Word, noun: Word) -> bool:
    before = introducer(noun)
    owner = before.prev if before.is_in("preposition") else before
    if not is_plain_noun(owner) or not owner.is_in("noun_masculine"):
        return False
    same_number = owner.lower.endswith(("s", "x")) == adjective.lower.endswith(("s", "x"))
    return same_number and (not determiner(noun) or adjective.head is owner)


def _can_be_subject(noun: Word) -> bool:
    before = introducer(noun)
    if before.lower in ("de", "d'") or noun.prev.lower == "des" and before:
        owner = before.prev if before.lower in ("de", "d'") else before
        return (
            owner.is_in("quantity") or owner.lower in ("plupart", "%") or not is_plain_noun(owner)
        )
    return not before.is_in("preposition") and determiner(noun).lower not in ("au", "aux", "du")


def _detached(noun: Word) -> Iterator[Word]:
    """ "Arrivés au refuge, les alpinistes", "les enfants, amusés,"."""
    if noun.next.lower == "," and noun.next.next.is_in("participle"):
        yield noun.next.next
    if introducer(noun).lower == ",":
        first = noun.sentence.words[0]
        first = first.next.next if (first.lower, first.next.lower) == ("une", "fois") else first
        if (
            first.is_in("participle")
            and is_adjective(first)
            and not first.is_in("participle_preposition", "mostly_noun")
        ):
            yield first


def _attributes(noun: Word) -> Iterator[Word]:
    """Adjectives and participles after "être": by the parse, and by the words that follow."""
    head = noun.head
    if noun.dep.startswith("nsubj") and head and head.index > noun.index:
        if not any(child.dep == "conj" for child in noun.children):
            for candidate in (head, *(c for c in head.children if c.dep == "xcomp")):
                if is_adjective(candidate) and _follows_copula(candidate):
                    yield candidate
    for word in noun.after(12):
        if (
            word.lower == "se"
            or word.is_in("copula")
            and word.lower not in ("été", "étant")
            or word.lower == "été"
            and word.prev.is_in("verb_lead_in")
        ):
            yield from (w for w in word.after(5) if is_adjective(w) and _follows_copula(w))
            return
        if (
            not word.is_alpha
            and not word.text.isdigit()
            or word.is_in("coordinator")
            or word.lower in _NEW_CLAUSE
        ):
            return
        if word.pos == "VERB" and not word.is_in("verb_lead_in", "participle"):
            return


_NEW_CLAUSE = frozenset("que qu' dont où si quand il ils elle elles on ce c' cela mais car".split())


def _follows_copula(adjective: Word) -> bool:
    before = adjective.prev
    while before.is_in("adverb") and not before.is_in("copula") or before.lower in ("tous", "donc"):
        before = before.prev
    if before.lower in ("il", "ils", "elle", "elles") and before.prev.lower == "-":
        before = before.prev.prev  # "votre enfant est-il inscrit ?"
    reflexive = before.prev.lower == "se" and before.lower in (
        "disent",
        "sentent",
        "montrent",
        "déclarent",
        "trouvent",
        "dit",
        "sent",
        "montre",
    )
    if not (before.is_in("copula") or reflexive) or adjective.is_in("copula"):
        return False
    # "ils se sont parlé": no agreement. "il est important": not about the noun.
    return before.prev.lower not in ("il", "c'", "ce") and adjective.lower not in _ADVERBIAL
