"""Finds the lexicon's nouns in a sentence and decides which of them mean people."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from ._entry import EPICENE, VARIABLE, Entry
from ._lexicon import LONGEST_NOUN, SURE, Lexicon
from ._names import in_proper_name
from ._nouns import determiner, introducer, is_adjective, is_plain_noun, subject_of, why_not_noun
from ._senses import in_set_phrase, person_probability
from ._words import Sentence, Word


@dataclass
class Mention:
    word: Word
    entry: Entry
    form: str  # the word as the entry spells it
    probability: float = 0.0
    rejection: str | None = None

    @property
    def is_plural(self) -> bool:
        entry = self.entry
        if self.form not in entry.masculine_plural + entry.feminine_plural:
            return False
        if self.form not in entry.masculine + entry.feminine:
            return True
        article = determiner(self.word)
        return not article or article.is_in("plural_determiner", "numeral") or not article.is_alpha

    @property
    def is_masculine(self) -> bool:
        return self.form in self.entry.masculine + self.entry.masculine_plural

    @property
    def feminines(self) -> list[str]:
        """In the number of the mention. None for a noun that does not change."""
        if self.entry.gender not in (VARIABLE, EPICENE):
            return []
        return list(self.entry.feminine_plural if self.is_plural else self.entry.feminine)


def look_up(word: Word, lexicon: Lexicon) -> Mention | None:
    found = lexicon.find(word.lower, capitalised=word.is_capitalised) if word.is_alpha else None
    return Mention(word, *found) if found else None


def find_mentions(sentence: Sentence, lexicon: Lexicon) -> list[Mention]:
    """Every word that might denote a person. Those that don't have a `rejection`."""
    mentions = list(_candidates(sentence, lexicon))
    by_word = {mention.word: mention for mention in mentions}
    for mention in mentions:
        word, entry = mention.word, mention.entry
        neighbours = [
            by_word.get(other) for other in (_conjunct_before(word), _conjunct_after(word))
        ]
        before, after = neighbours
        after_person = bool(before and before.probability >= 0.6)
        before_person = bool(after and after.entry.person >= SURE and after.entry.noun > 0.5)
        if in_set_phrase(word):
            mention.rejection = "part of a set phrase"
        elif in_proper_name(word, demonym=entry.demonym):
            mention.rejection = "part of a proper name"
        else:
            mention.rejection = why_not_noun(word, entry, after_person=after_person)
        if not mention.rejection and (thing := _said_of_thing(word, by_word)):
            mention.rejection = f"said of a thing, an animal or a firm ({thing.text})"
        if not mention.rejection:
            with_people = after_person or before_person
            mention.probability = person_probability(word, entry, with_people=with_people)
            if mention.probability < 0.5:
                mention.rejection = "not a person in this context"
    return mentions


def _candidates(sentence: Sentence, lexicon: Lexicon) -> Iterator[Mention]:
    for word in sentence.words:
        if not (mention := look_up(word, lexicon)):
            continue
        if longer := _multiword(word, lexicon):
            mention.entry = mention.entry._replace(person=longer.person, sense=longer.sense)
        yield mention


def _multiword(word: Word, lexicon: Lexicon) -> Entry | None:
    """The longest noun of several words that this one opens: "chef de projet"."""
    if not lexicon.starts_multiword(word.lower):
        return None
    text, longest = word.lower, None
    for after in word.after(LONGEST_NOUN):
        text += after.lower if text.endswith("'") else f" {after.lower}"
        longest = lexicon.get(text) or longest
    return longest


def _said_of_thing(word: Word, mentions: Container[Word]) -> Word | None:
    """ "Le loup est un chasseur", "le héron, pêcheur patient"."""
    if determiner(word).lower not in ("", "un", "des") and word.prev.prev.lower != "de":
        return None
    link = introducer(word)
    while link.is_in("adverb") or link.lower in ("de", "d'") and link.prev.is_in("copula"):
        link = link.prev
    subject = subject_of(link) if link.is_in("copula") else link.prev if link.lower == "," else None
    if (
        not subject
        or subject in mentions
        or not is_plain_noun(subject)
        or subject.is_in("may_be_people", "quantity")
    ):
        return None
    if link.lower == ",":
        return subject if subject.is_in("animal") and not determiner(word) else None
    return subject if determiner(subject) and not subject.text[0].isupper() else None


def _conjunct_before(word: Word) -> Word | None:
    link = introducer(word)
    link = link.prev if link.lower in ("de", "d'", "à") else link
    if not (link.is_in("coordinator") or link.lower == ","):
        return None
    other = link.prev
    return (
        other.prev
        if is_adjective(other)
        and other.prev.is_in("noun")
        and not other.prev.is_in("function_word", "prenominal")
        else other
    )


def _conjunct_after(word: Word) -> Word | None:
    if not (word.next.is_in("coordinator") or word.next.lower == ","):
        return None
    other = word.next.next
    while other.is_in("determiner") or other.lower in ("de", "d'", "à"):
        other = other.next
    return other
