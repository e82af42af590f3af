"""Tells a noun that means one particular man, or listed men, from one that means anyone."""

import re

from ._mentions import Mention
from ._names import could_be_surname, is_given_name, is_name_part, is_person_name, name_after
from ._nouns import determiner, introducer, is_adjective, is_number, phrase_start
from ._words import EDGE, Sentence, Word

MEMORY = 6  # sentences over which "le joueur" can take up an earlier mention

_DEFINITE = frozenset({"le", "l'", "du", "au"})
_ANYONE = frozenset("tout chaque aucun nul quel".split())
_HYPOTHETICAL = frozenset("si s' lorsque lorsqu' quand dès après fois cas".split())
_PAST = re.compile(
    r"...(?<!r)(?<!f)ai(en)?t$|...(?<![ei]r)a$|èrent$|^(fut|eut|fit|vint|devint|prit|mit|naquit|mourut|était|avait)$"
)
_OF = frozenset("de d' du des la l' en".split())


class SpecificUses:
    """Judges the masculine mentions of one text, in order, remembering those before."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Sentence, bool]] = {}
        self._generic_singular: Sentence | None = None
        self._specific: set[Word] = set()

    def reason(self, mention: Mention) -> str | None:
        """Why the mention is specific, or None."""
        word = mention.word
        if mention.is_plural:
            return _listed_men(word)
        reason = self._singular(mention)
        self._last[mention.entry.lemma] = word.sentence, reason is not None
        if reason:
            self._specific.add(word)
        else:
            self._generic_singular = word.sentence
        return reason

    def _singular(self, mention: Mention) -> str | None:
        word = mention.word
        article = determiner(word).lower
        if article in _ANYONE or word.next.lower == "sur" and is_number(word.next.next):
            return None
        if name := _name_beside(word, article):
            return f"it names a specific person or firm ({name.text})"
        if article in ("votre", "ton", "leur"):
            return None
        if (
            introducer(word).lower in (",", "(")
            and article in ("", "un")
            and introducer(word).prev in self._specific
        ):
            return "said of one particular man"
        if (subject := _subject(word, article)) is not None:
            return self._attribute(subject, word)
        earlier = self._earlier(mention)
        if article in ("mon", "notre"):
            return f'"{article}" points to one particular person' if earlier is not False else None
        if article in ("ce", "cet"):
            return (
                None
                if earlier is False or earlier is None and self._after_generic(word)
                else "it points to one particular person"
            )
        if article in _DEFINITE | {"son"} and earlier is not None:
            return "it takes up a specific person mentioned before" if earlier else None
        if article == "son" and _named_before(word, 1):
            return "a particular person's relation"
        if article in _DEFINITE and (name := _named_man_before(word)):
            return f"it takes up a named person ({name.text})"
        if article and _in_past_event(word, definite=article not in ("un",)):
            return "one particular person, in an account of events"
        return None

    def _earlier(self, mention: Mention) -> bool | None:
        """Whether the same noun was specific a little earlier. None if it was not there."""
        sentence, specific = self._last.get(mention.entry.lemma, (None, None))
        here = mention.word.sentence
        return specific if sentence is here or sentence in here.earlier(MEMORY) else None

    def _after_generic(self, word: Word) -> bool:
        return self._generic_singular in (word.sentence, *word.sentence.earlier(1))

    def _attribute(self, subject: Word, word: Word) -> str | None:
        if subject.lower in ("je", "j'", "me", "m'"):
            return "said of the writer"
        if subject.lower == "elle":
            return "said of one particular woman"
        if subject.lower in ("il", "lui", "qui"):
            anyone = self._after_generic(word) and not _named_before(word, 0)
            return None if anyone else "said of one particular man"
        if could_be_surname(subject):
            return f"said of a named person ({subject.text})"
        if subject.is_in("noun") and subject.lower not in ("être", "tu"):
            own = determiner(subject).lower in ("mon", "ma", "notre", "ce", "cet")
            if own or subject.is_in("male_kin") or subject in self._specific:
                return "said of one particular man"
        return None


def _phrase_end(word: Word) -> Word:
    """The word after the noun's adjectives and complements: "le ministre de la Santé | X"."""
    after = word.next
    for _ in range(9):
        if after.lower in _OF and not name_after(after):
            while after.lower in _OF:
                after = after.next
            if (
                is_given_name(after)
                and after.prev.lower in ("de", "d'")
                and not after.is_in("proper_name")
            ):
                return EDGE  # "le médecin de Paul"
            after = after.next
            while is_name_part(after) and not is_person_name(after):
                after = after.next
        elif after.text.islower() and is_adjective(after):
            after = after.next
        elif (
            after.lower == "et"
            and after.next.is_in("noun")
            and after.next.text.islower()
            and not after.next.is_in("determiner", "function_word")
        ):
            after = after.next.next  # "l'auteur et compositeur X"
        else:
            break
    return after


def _name_beside(word: Word, article: str) -> Word:
    after = _phrase_end(word)
    if is_person_name(after) or article != "un" and article and name_after(after):
        return after
    if after.is_capitalised and article in _DEFINITE and after is word.next and _is_firm(after):
        return after
    if after.lower in (",", "(", ":", "nommé", "appelé", "est", "sera", "était", "s'"):
        name = after.next.next if after.lower == "s'" else after.next
        if is_person_name(name) and _is_apposed(word, after, name, article):
            return name
    before = introducer(word)
    if (
        before.lower in ("monsieur", "madame", "m", "mme")
        or before.lower == "."
        and before.prev.lower == "m"
    ):
        return before
    for _ in range(8):  # "Paul Roy, 52 ans, auteur et compositeur"
        if before.lower in (",", "(", ":") and could_be_surname(before.prev):
            named = (
                is_person_name(before.prev)
                or before.lower == ","
                and article in ("", "un")
                and not before.prev.prev.is_in("determiner")
                and before.prev.prev.lower not in ("à", "en", "sur", "dans", "avec", "chez")
            )
            greeted = before.prev.prev.lower in ("bonjour", "selon", "pour") and bool(article)
            return before.prev if named and not greeted else EDGE
        if not (
            before.lower in (",", "et", "ans")
            or before.text.isdigit()
            or not article
            and before.is_in("noun", "adjective")
            and not before.is_in("function_word")
        ):
            break
        before = before.prev
    if not article and phrase_start(word).opens_clause:
        # "Boulanger depuis trente ans, Paul Roy prend sa retraite."
        comma = next((w for w in word.after(14) if w.lower == ","), EDGE)
        if is_person_name(comma.next) or comma.next.lower in ("il", "je", "j'"):
            return comma.next
        if comma.next.lower in ("le", "la") and any(
            w.is_in("company") and w.text[0].isupper() for w in comma.after(6)
        ):
            return comma.next.next
    return EDGE


def _is_firm(name: Word) -> bool:
    return any(word.is_in("company") and word.text[0].isupper() for word in name.after(3))


def _is_apposed(word: Word, link: Word, name: Word, article: str) -> bool:
    if link.lower != ",":
        return link.lower not in ("est", "sera", "était") or article != "un"
    # "Pour le client, Paul fait tout" opens a clause; "le maire, Paul Roy, ..." does not.
    end = name
    while (
        end.next.text[:1].isupper()
        or end.next.lower in ("de", ".")
        and end.next.next.is_capitalised
    ):
        end = end.next
    return (
        not end.next.is_alpha
        or not introducer(word).is_in("preposition")
        or end.next.is_in("coordinator")
    )


def _subject(word: Word, article: str) -> Word | None:
    """Of whom the noun is an attribute: "Paul est boulanger". None if it is no attribute."""
    verb = introducer(word)
    for _ in range(8):
        # Back over earlier attributes: "il est auteur, acteur et chanteur".
        if verb.is_in("copula", "appointing") or not (
            verb.lower in (",", "et", "puis")
            or verb.is_in("adverb")
            or not article
            and (
                verb.is_in("noun", "adjective")
                and not verb.is_in("function_word")
                or verb.lower == "à"
                and verb.prev.lower == "tour"
            )
        ):
            break
        verb = verb.prev
    if verb.lower in ("un", "une") and not article:
        verb = verb.prev
    as_role = not article and (
        verb.lower == "comme"
        or verb.prev.lower == "tant"
        or verb.lower in ("de", "d'")
        and verb.prev.is_in("post")
    )
    if not (as_role or verb.is_in("copula", "appointing")):
        return None
    for before in verb.before(14):
        if before.lower in ("vous", "nous") and (
            before.prev.lower == "qui" or is_name_part(before.prev)
        ):
            continue  # an object: "Paul nous rejoint comme ingénieur"
        if before.lower in ("je", "j'", "tu", "il", "elle", "on", "vous", "nous"):
            impersonal = before.lower == "il" and any(
                w.is_in("impersonal") for w in before.after(3)
            )
            return EDGE if impersonal else before
        if before.lower in ("c'", "ce"):
            return _named_man_before(word) or None
        if is_person_name(before) or could_be_surname(before) and before.dep.startswith("nsubj"):
            return before
        if before.dep.startswith("nsubj") and before.lower != "qui":
            return before
    if as_role or verb.is_in("appointing"):
        comma = next((w for w in word.after(12) if w.lower == ","), EDGE)
        if comma.next.lower in ("je", "j'") or is_person_name(comma.next):
            return comma.next
        if comma.next.lower == "il" and not any(w.is_in("impersonal") for w in comma.after(4)):
            return comma.next
    return EDGE


def _named_before(word: Word, sentences: int) -> Word:
    earlier = [w for sentence in word.sentence.earlier(sentences) for w in sentence.words[::-1]]
    return next((w for w in word.before(60) + earlier if is_person_name(w)), EDGE)


def _named_man_before(word: Word) -> Word:
    """A man who is the subject of the sentence before, when this noun opens its own."""
    rule_like = word.is_in("defined_term") or word.next.lower in (
        "doit",
        "peut",
        "qui",
        "devra",
        "pourra",
    )
    if introducer(word).is_alpha or rule_like or not word.sentence.previous:
        return EDGE
    for other in word.sentence.previous.words:
        if (
            is_person_name(other)
            and not other.is_in("given_female")
            and other.lower not in ("mme", "madame")
        ):
            if (
                other.dep.startswith("nsubj")
                or other.head.dep.startswith("nsubj")
                or other.index < 3
            ):
                return other
        elif other.is_in("given_female") and is_given_name(other):
            break
    return EDGE


def _in_past_event(word: Word, *, definite: bool) -> bool:
    """Whether the noun takes part in something that happened: "Le maire a inauguré le pont"."""
    words = word.sentence.words
    before = introducer(word)
    if words[-1].lower == "?" or any(
        w.lower in _HYPOTHETICAL and (w.lower != "s'" or w.next.lower.startswith("il"))
        for w in word.before(10)
    ):
        return False
    is_subject = (
        not before.is_in("preposition")
        and not before.is_in("verb", "participle")
        and determiner(word).lower not in ("du", "au")
    )
    if not (definite or is_subject or any(w.lower in ("j'", "je", "hier") for w in word.before(6))):
        return False
    if (
        not is_subject
        and before.is_in("noun", "preposition")
        and before.lower not in ("par", "avec")
    ):
        return False
    # The verb of the noun's own clause: after a subject, past any relative clause; else before.
    relative = False
    for other in word.after(25) if is_subject else word.before(12):
        if is_subject and other.lower in ("qui", "que", "qu'", "dont", "où"):
            relative = True
        elif _is_finite(other):
            if not relative:
                return _is_past(other) and not any(w.lower == "qui" for w in other.before(2))
            relative = False
    return False


def _is_finite(verb: Word) -> bool:
    if (
        verb.is_in("present_auxiliary")
        or verb.is_in("verb")
        and not verb.is_in("noun", "adjective")
        and _PAST.search(verb.lower)
    ):
        return True
    return "Fin" in verb.tokens[0].morph.get("VerbForm", [])


def _is_past(verb: Word) -> bool:
    if verb.is_in("present_auxiliary"):
        rest = [
            w for w in verb.after(4) if w.is_in("participle") or not w.is_in("adverb", "clitic")
        ]
        if not rest or not (rest[0].is_in("participle") or rest[0].lower == "été"):
            return False
        with_etre = verb.lower in ("est", "sont", "suis", "sommes")
        return not with_etre or verb.prev.lower in ("s'", "se") or rest[0].is_in("moved")
    return bool(_PAST.search(verb.lower))


def _listed_men(word: Word) -> str | None:
    """ "les présidents Macron et Biden", "Paul et Jean sont boulangers"."""
    after = _phrase_end(word)
    names: list[Word] = []
    if is_person_name(after) or after.lower in (",", ":", "(") and is_person_name(after.next):
        names = _name_list(after if after.is_alpha else after.next, forward=True)
    elif (
        after is word.next
        and after.next.lower == "et"
        and could_be_surname(after)
        and could_be_surname(after.next.next)
    ):
        names = [after, after.next.next]
    else:
        before = introducer(word)
        while before.is_in("copula", "appointing", "present_auxiliary") or before.lower in (
            ",",
            "tous",
            "deux",
        ):
            before = before.prev
        if before is not introducer(word) and could_be_surname(before):
            names = _name_list(before, forward=False)
        elif (
            word.prev.lower == "deux"
            and word.prev.prev.lower in ("les", "ces", "des", "aux")
            and (last := _named_before(word, 1))
        ):
            names = _name_list(last, forward=False)
        if not any(map(is_person_name, names)):
            return None
    if len(names) < 2 or any(
        name.is_in("given_female") or name.lower.startswith(("mme", "madame")) for name in names
    ):
        return None
    return f"a group of named men ({names[0].text}…)"


def _name_list(first: Word, *, forward: bool) -> list[Word]:
    """The words of "Paul Roy, Marc et Jean". Empty unless an "et" closes the list."""
    names, closed = [], False
    for word in [first, *(first.after(14) if forward else first.before(14))]:
        if word.lower == "et":
            closed = True
        elif word.text[0].isupper():
            names.append(word)
        elif word.lower not in (",", ".", "de"):
            break
    return names if closed else []
