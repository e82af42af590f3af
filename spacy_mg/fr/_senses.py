"""Whether a noun means a person where it stands: the lexicon's odds, moved by its context."""

import math
import re
from collections import defaultdict

from ._data import rows, word_list
from ._entry import Entry
from ._lexicon import SURE
from ._nouns import determiner, introducer
from ._words import Word

# Evidence, in log-odds.
_NEXT_TO, _IN_SENTENCE, _NEARBY = 4.0, 2.5, 1.0
_LISTED_WITH_PEOPLE = 2.5
_ACTS_AS_PERSON = 2.0
_MOST_SURE = 0.93
_CONTEXT = 2  # sentences on each side

_ENDINGS = (
    "(?:ss|iss|v|i)?(?:|e|ent|é|és|er|ir|re|s|t|is|it|u|ant|x|lent|(?:e|i)?r?(?:a|ont|ait|aient))"
)
_HUMAN_VERB = re.compile(f"(?:{'|'.join(word_list('human_verb'))}){_ENDINGS}")
_VERB_ON_PEOPLE = re.compile("|".join(word_list("verb_on_people")))


def _stem(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] in "sx" else word


def _read_phrases() -> dict[str, list[tuple[list[str], list[str]]]]:
    phrases = defaultdict(list)
    for (line,) in rows("phrases.txt"):
        before, noun, after = (
            [_stem(word) for word in part.replace("'", "' ").split()]
            for part in re.split(r"[\[\]]", line)
        )
        phrases[noun[0]].append((before[::-1], after))
    return dict(phrases)


def _read_cues(cell: str) -> frozenset[str]:
    lists = (word_list(cue[1:]) if cue[0] == "@" else [cue] for cue in cell.split())
    return frozenset(_stem(word) for words in lists for word in words)


_PHRASES = _read_phrases()
_CUES = {
    lemma: (_read_cues(things), _read_cues(people))
    for lemmas, things, people in rows("senses.tsv")
    for lemma in lemmas.split()
}


def in_set_phrase(word: Word) -> bool:
    return any(
        [_stem(w.lower) for w in word.before(len(before))] == before
        and [_stem(w.lower) for w in word.after(len(after))] == after
        and (after or len(before) > 1 or word.lower == _stem(word.lower))
        for before, after in _PHRASES.get(_stem(word.lower), ())
    )


def is_human_verb(word: Word) -> bool:
    return word.is_in("verb", "participle") and bool(_HUMAN_VERB.fullmatch(word.lower))


def verb_after(word: Word) -> Word:
    """The verb that directly follows a subject, past pronouns, auxiliaries and modals."""
    after = word.next
    for _ in range(6):
        if not after.is_in("verb_lead_in"):
            break
        after = after.next
    return after


def person_probability(word: Word, entry: Entry, *, with_people: bool) -> float:
    """`with_people`: whether the noun is listed with others that surely mean people."""
    if entry.demonym and (verdict := _demonym_probability(word, entry)) is not None:
        return verdict
    if word.is_in("feminine_homonym") and not determiner(word).is_in("masculine_determiner"):
        return min(entry.person, 0.2)
    if entry.person >= SURE and entry.lemma not in _CUES or not entry.person:
        return entry.person
    prior = min(entry.person, _MOST_SURE)
    odds = math.log(prior / (1 - prior))
    if entry.lemma in _CUES:
        things, people = _CUES[entry.lemma]
        odds += _cue_weight(word, people) - _cue_weight(word, things)
    if with_people:
        odds += _LISTED_WITH_PEOPLE
    if _acts_as_person(word):
        odds += _ACTS_AS_PERSON
    if word.is_in("adjective") and entry.noun < 0.5 and entry.lemma not in _CUES:
        # "les anciens" are people more often than "l'ancien" is.
        odds += 0.3 if word.lower != entry.lemma else -1.0
    return 1 / (1 + math.exp(-odds))


def _demonym_probability(word: Word, entry: Entry) -> float | None:
    """People take a capital and languages don't, though writers mix them up."""
    article = determiner(word)
    if word.lower in entry.feminine and article.lower in ("la", "l'", ""):
        return 0.2  # "la Suisse", "à la française"
    if article.is_in("plural_determiner") or word.lower not in entry.masculine + entry.feminine:
        return 0.9 if word.is_capitalised or entry.person >= 0.4 else None
    if article.lower in ("", "le", "l'", "du", "au", "mon", "ton", "son", "votre", "leur"):
        if (
            word.prev.lower in ("de", "d'")
            and word.is_capitalised
            and word.lower in entry.masculine_plural
        ):
            return 0.2 if word.prev.prev.is_in("about_language") else 0.8
        acts = is_human_verb(verb_after(word)) or word.next.lower in ("moyen", "qui")
        return 0.8 if article and word.is_capitalised and acts else 0.2
    return (
        0.9
        if word.is_capitalised or article.lower[:1].isdigit()
        else 0.3 + 0.4 * _acts_as_person(word)
    )


def _cue_weight(word: Word, cues: frozenset[str]) -> float:
    own = _stem(word.lower)

    def found(words: list[Word]) -> bool:
        return any(stem in cues and stem != own for stem in (_stem(w.lower) for w in words))

    sentence = word.sentence
    if found(word.after(2)):
        return _NEXT_TO
    if found(sentence.words):
        return _IN_SENTENCE
    around = [*sentence.earlier(_CONTEXT), *filter(None, [sentence.following])]
    return _NEARBY * min(sum(found(other.words) for other in around), 2)


def _acts_as_person(word: Word) -> bool:
    before = introducer(word)
    after = word.next
    if after.lower.rstrip("s") in word_list("human_adjective") or after.lower in ("h", "f"):
        return True
    if before.lower in ("chez", "auprès") or before.lower.startswith(("devenir", "devenez")):
        return True
    if before.is_in("verb", "participle") and _VERB_ON_PEOPLE.match(before.lower):
        return True
    owner = before.prev if before.lower in ("de", "d'") else before
    if word.prev.lower in ("de", "d'", "des") and _stem(owner.lower) in word_list(
        "group_of_people"
    ):
        return True
    is_subject = not before.is_in("preposition") and word.prev.lower not in (
        "des",
        "du",
        "au",
        "aux",
    )
    return is_subject and is_human_verb(verb_after(word)) and verb_after(word).pos != "NOUN"
