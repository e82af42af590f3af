"""A sentence as noun groups and verbs, and the subject of each verb.

Word order gives the candidates, number rules some out, and the parse chooses among the rest. Where
they disagree, the answer is marked as unsure.
"""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from .._phrases import is_number
from .._words import EDGE, Sentence, Word
from ._kinds import VERBS, Kind, is_third_plural, is_third_singular, read_kinds
from ._lists import listed

NOMINAL = (Kind.NOUN, Kind.PRONOUN)
_PLURAL_PRONOUNS = frozenset(
    "ils elles eux ceux celles nous vous tous toutes plusieurs derniers".split()
)
_CONTRACTED = frozenset("du au aux dudit auxdits desdits".split())
_OPENERS = frozenset("que qu' dont où".split())
_STOPS = frozenset(":;")


class Owners(NamedTuple):
    """What a word agrees with: all of `words` if it is `sure`, or else one of them."""

    words: tuple[Word, ...] = ()
    sure: bool = True


class Reading:
    def __init__(self, sentence: Sentence, nouns: Container[Word]) -> None:
        self.words = sentence.words
        self._nouns = nouns
        self.kinds = read_kinds(self.words, nouns)

    def kind(self, word: Word) -> Kind | None:
        return self.kinds.get(word)

    def back(self, word: Word, *kinds: Kind) -> Word:
        """The nearest word before that is of none of these kinds, nor in brackets."""
        word = word.prev
        while word:
            if word.lower in (")", "]"):
                opening = next((w for w in word.before(30) if w.lower in ("(", "[")), EDGE)
                word = opening.prev
            elif self.kinds[word] in kinds or word.lower == '"':
                word = word.prev
            else:
                break
        return word

    def start(self, noun: Word) -> Word:
        """The first word of its group."""
        first = noun
        if noun.prev.lower == '"' and self.kind(noun.prev.prev) is Kind.DETERMINER:
            first = noun.prev.prev
        while self.kind(first.prev) in (Kind.BEFORE, Kind.DETERMINER) or (
            self.kind(first) is Kind.BEFORE and first.prev.lower in ("plus", "très", "moins")
        ):
            first = first.prev
        return first

    def has_determiner(self, noun: Word) -> bool:
        first = self.start(noun)
        return self.kinds[first] is Kind.DETERMINER or (first is not noun and is_number(first))

    def is_plural(self, noun: Word) -> bool:
        if self.kinds[noun] is not Kind.NOUN:
            form = noun.lower.partition("-")[0]
            return form in _PLURAL_PRONOUNS or form in ("certains", "certaines", "quelques")
        first = self.start(noun)
        if self.has_determiner(noun):
            article = first.next if first.lower == "tout" else first
            return article.is_in("plural_determiner") or is_number(article)
        is_name = noun.is_capitalised and not noun.is_in("noun")
        is_unclear = noun.is_in("invariable") or is_name
        return noun.ends_as_plural and (noun in self._nouns or not is_unclear)

    def is_feminine(self, noun: Word) -> bool:
        if noun.lower.startswith(("elle", "celle")) or noun.lower in ("toutes", "chacune"):
            return True
        return noun.is_in("noun_feminine") or self.start(noun).is_in("feminine_determiner")

    def governor(self, noun: Word) -> Word:
        """The preposition that leads the group, which may be part of its article, or EDGE."""
        first = self.start(noun)
        before = self.back(first)
        if first.lower in _CONTRACTED:
            return first
        if first.lower == "des":
            if self.kind(before) is Kind.JOINER or before.lower == ",":
                other = self.conjunct(noun)
                return first if other and self.governor(other) else EDGE
            links = self.kind(before) in (*NOMINAL, Kind.ADJECTIVE, Kind.PREPOSITION)
            return first if links or before.lower in listed("amount") else EDGE
        if self.kind(before) is not Kind.PREPOSITION:
            bare = not self.has_determiner(noun) and (other := self.conjunct(noun))
            return self.governor(other) if bare else EDGE
        # "de nombreux élus", "d'autres élus"
        partitive = before.lower in ("de", "d'") and self.kinds[first] is Kind.BEFORE
        opens = self.kind(before.prev) in (None, Kind.OTHER, Kind.SUBORDINATOR, Kind.JOINER)
        return EDGE if partitive and opens and not is_number(first) else before

    def lead(self, noun: Word) -> Word:
        """The word before the group and its preposition."""
        return self.back(self.start(noun), Kind.PREPOSITION)

    def conjunct(self, noun: Word) -> Word:
        """The noun that a joiner or a comma sets right before this one, or EDGE."""
        link = self.lead(noun)
        if link.lower in ("que", "qu'") and link.prev.lower == "ainsi":
            link = link.prev
        elif link.lower not in ("et", "ou", "ni", "/", "&", ","):
            return EDGE
        other = self.back(link, Kind.ADJECTIVE, Kind.ADVERB, Kind.JOINER)
        other = other.prev if other.lower == "," else other
        return other if self.kind(other) in NOMINAL else EDGE

    def chain(self, word: Word) -> Iterator[Word]:
        """The nouns that something at this place could describe, nearest first."""
        noun = self.back(word, Kind.ADJECTIVE, Kind.ADVERB)
        while self.kind(noun) in NOMINAL:
            yield noun
            first = self.start(noun)
            before = self.back(first, Kind.PREPOSITION, Kind.ADVERB)
            if self.kind(before) is Kind.JOINER:
                before = before.prev
            elif not self.governor(noun) and first is not noun:
                return
            while self.kind(before) in (Kind.ADJECTIVE, Kind.ADVERB, Kind.JOINER):
                before = before.prev
            noun = before

    def with_conjuncts(self, noun: Word) -> tuple[Word, ...]:
        """The nouns of a list that this one ends."""
        found = [noun]
        while len(found) < 12 and (other := self.conjunct(found[0])):
            if len(found) == 1 and self.lead(noun).lower == ",":
                break
            if not self.governor(noun) and self.has_determiner(found[0]):
                other = next((n for n in self.chain(other.next) if not self.governor(n)), EDGE)
            if not other:
                break
            found.insert(0, other)
        return tuple(found)

    def antecedent(self, relative: Word, many: bool | None) -> Owners:
        """That of "qui", "que" or "lequel"."""
        place = self.back(relative, Kind.PREPOSITION).next
        place = place.prev if place.prev.lower == "," else place
        if self.kind(place.prev) is Kind.JOINER:
            earlier = (w for w in place.before(40) if w.lower in ("qui", "que", "qu'", "dont"))
            if other := next(earlier, EDGE):
                return self.antecedent(other, many)
            place = place.prev
        return self.choose(list(self.chain(place)), many, relative.head.head)

    def choose(self, nouns: list[Word], many: bool | None, parsed: Word) -> Owners:
        """Among the nouns of a chain, given the parser's choice."""
        fitting = []
        for noun in nouns:
            group = self.with_conjuncts(noun)
            if many and len(group) > 1:
                fitting.append(group)
            elif many in (None, self.is_plural(noun)) and not any(noun in g for g in fitting):
                fitting.append((noun,))
        fitting = [g for g in fitting if g[0].lower not in listed("amount")] or fitting
        if len(fitting) < 2 or parsed in fitting[0]:
            return Owners(fitting[0]) if fitting else Owners()
        chosen = next((group for group in fitting if parsed in group), fitting[1])
        return Owners((*fitting[0], *chosen), sure=False)

    def subject(self, verb: Word) -> Owners:
        return self._subjects.get(verb, Owners())

    @cached_property
    def subject_words(self) -> set[Word]:
        return {word for owners in self._subjects.values() for word in owners.words}

    @cached_property
    def _subjects(self) -> dict[Word, Owners]:
        subjects: dict[Word, Owners] = {}
        waiting: list[Word] = []
        for word in self.words:
            if word.lower in _STOPS:
                waiting = []
            elif self.kinds[word] in NOMINAL and self._can_be_subject(word):
                waiting.append(word)
            elif self.kinds[word] is Kind.FINITE:
                subjects[word] = owners = self._subject(word, waiting, subjects)
                if self.opener(word).lower != "qui":
                    waiting = [noun for noun in waiting if noun not in owners.words]
        return subjects

    def _can_be_subject(self, noun: Word) -> bool:
        if self.governor(noun):
            amount = self.lead(noun)
            if amount.lower not in listed("amount") or not self.is_plural(noun):
                return False
            about = self.lead(amount).lower in ("", ",", "plus", "moins", "que")
            return about or self._can_be_subject(amount)
        before = self.back(self.start(noun), Kind.ADVERB)
        if self.kind(before) in VERBS:
            return False
        return self.start(noun) is not noun or self.kind(before) not in (*NOMINAL, Kind.ADJECTIVE)

    def _subject(self, verb: Word, waiting: list[Word], known: dict[Word, Owners]) -> Owners:
        before = self.opener(verb)
        if self.kind(before) is Kind.SUBJECT and before.prev.lower != "-":
            return Owners((before,))
        many = is_third_plural(verb)
        if not (many or is_third_singular(verb)):
            return Owners()
        if before.lower == "qui":
            return self.antecedent(before, many)
        earlier = [v for v in reversed(known) if is_third_plural(v) == many and known[v].words]
        predicate = verb.head if verb.dep.startswith(("aux", "cop")) else verb
        parsed = next((c for c in predicate.children if c.dep.startswith("nsubj")), EDGE)
        fronted = self.kind(before) is Kind.ADJECTIVE and not before.prev.is_alpha and not waiting
        if before.lower in _OPENERS or not before or fronted or before.lower in ("quel", "quels"):
            return self._inverted(verb, many, parsed)
        if self.kind(before) is not Kind.JOINER and (found := self._among(waiting, many, parsed)):
            return found
        if earlier and (self.kind(before) is Kind.JOINER or before.lower == ","):
            same = (v for v in earlier if predicate.head in (v, v.head))
            return known[next(same, earlier[0])]
        if parsed.index > verb.index:
            return self._inverted(verb, many, parsed)
        nouns = (w for w in verb.before(40) if self.kinds[w] in NOMINAL)
        fitting = tuple(noun for noun in nouns if self.is_plural(noun) == many)
        if not many:
            fitting = tuple(noun for noun in fitting if noun is parsed or not self.governor(noun))
        if parsed in fitting and self.governor(parsed).lower == "comme":
            return Owners((parsed,))
        return Owners(fitting, sure=fitting == (parsed,))

    def _among(self, waiting: list[Word], many: bool, parsed: Word) -> Owners | None:
        groups: list[tuple[Word, ...]] = []
        for noun in reversed(waiting):
            group = tuple(n for n in self.with_conjuncts(noun) if n in waiting)
            either = self.lead(noun).lower in ("ou", "ni", "/")
            if any(noun in other for other in groups):
                continue
            if len(group) > 1 and (many or either):
                groups.append(group)
            elif self.is_plural(noun) == many:
                groups.append((noun,))
        groups = [g for g in groups if g[0].lower not in listed("amount")] or groups
        likely = [group for group in groups if not self._is_aside(group[0])] or groups
        if len(likely) < 2:
            return Owners(likely[0]) if likely else None
        if chosen := next((group for group in likely if parsed in group), None):
            return Owners(chosen)
        return Owners((*likely[0], *likely[1]), sure=False)

    def _is_aside(self, noun: Word) -> bool:
        """In brackets, in apposition, or a further object."""
        marks = [word.lower for word in noun.before(30) if word.lower in "()"]
        if marks[:1] == ["("] or not (self.has_determiner(noun) or self.kinds[noun] != Kind.NOUN):
            return True
        lead = self.back(self.start(noun))
        return lead.lower in ("que", "qu'") and lead.prev.lower.startswith("tel")

    def opener(self, verb: Word) -> Word:
        """The word before a verb and its pronouns, past an aside: "qui, par erreur, a"."""
        before = self.back(verb, Kind.CLITIC, Kind.ADVERB)
        if before.lower != ",":
            return before
        opening = next((word for word in before.before(25) if word.lower == ","), EDGE)
        aside = before.before(before.index - opening.index)
        if opening.prev.lower == "qui" and self.kind(opening.next) is Kind.SUBORDINATOR:
            return opening.prev
        has_verb = any(self.kinds[word] is Kind.FINITE for word in aside)
        return (
            opening.prev if opening.prev.lower in ("qui", "et", "ou") and not has_verb else before
        )

    def _inverted(self, verb: Word, many: bool, parsed: Word) -> Owners:
        for word in verb.after(12):
            if self.kinds[word] is Kind.SUBJECT and word.prev.lower == "-":
                return Owners((word,))
            if self.kinds[word] in NOMINAL and self.is_plural(word) == many:
                if not self.governor(word) or word is parsed:
                    return Owners((word,), sure=many or word is parsed)
            elif self.kinds[word] in (Kind.FINITE, Kind.SUBORDINATOR):
                break
        return Owners()
