"""Puts another noun in a noun's place, and makes the rest agree in gender and number."""

from .._words import EDGE, Word
from . import reasons
from ._doublet import slot_changes
from ._forms import elide, inflect, plural_verb, singular_verb, starts_with_vowel, unelide
from ._kinds import VERBS, Kind
from ._links import Grammar, Link, Role
from ._page import Change, is_shouted, like
from ._phrase import ARTICLE, NUMBER, PART, Phrase, Slot, join_up
from ._reading import Reading
from ._replacements import Replacement
from ._target import Draft, Target

_COUNTING = frozenset(
    "plusieurs quelques certains divers différents maints nombreux chaque aucun".split()
)
_ELIDING = frozenset("que qu' lorsque lorsqu' puisque puisqu'".split())
_SUBJUNCTIVE = frozenset("pour afin bien avant sans faut ce condition moins attendant".split())
_WISHING = ("veu", "voul", "souhait", "exig", "demand", "faudr", "import", "essentiel", "nécess")


def substitute(target: Target, new: Replacement, grammar: Grammar, reason: str) -> Draft:
    """The draft is in doubt if anything may be left that should agree."""
    word = target.word
    reading = grammar.reading(word.sentence)
    feminine, renumbered = new.gender == "f", new.plural != target.many
    draft = Draft("neutral", [])
    changes = _lead(target, new, reading, reason)
    if changes is None:
        draft.doubt = reasons.UNCLEAR_PHRASE
    draft.changes = changes or []
    if not (feminine or renumbered):
        return draft
    for link in grammar.links(word, number=renumbered):
        agreeing = _agree(link, new, target.many, grammar)
        if agreeing is not None and not agreeing:
            continue
        draft.links.append(link)
        if link.sure and len(link.owners) > 1 and link.role is not Role.ADJECTIVE:
            continue  # with other nouns, it stays plural
        if agreeing is None or len(link.owners) > 1 or not link.sure:
            draft.doubt = draft.doubt or reasons.UNCLEAR_AGREEMENT
        else:
            draft.changes += agreeing
    return draft


def is_definite(phrase: Phrase, reading: Reading) -> bool:
    """Whether "des" stands for "de les"."""
    if phrase.article != "des":
        return bool(phrase.article) and phrase.article not in _COUNTING
    before = phrase.first.prev
    if reading.kind(before) is Kind.PREPOSITION:
        return before.lower in ("auprès", "près", "lors", "hors")
    if reading.kind(before) in (*VERBS, Kind.ADVERB):
        return before.lower.startswith(("dépend", "parl", "provien", "éman", "vis-à-vis", "autour"))
    return bool(reading.governor(phrase.head))


def _lead(target: Target, new: Replacement, reading: Reading, reason: str) -> list[Change] | None:
    """The changes to the noun and to what stands before it."""
    word, phrase = target.word, target.phrase
    slots = list(phrase.slots)
    collective = target.many and not new.plural
    if collective and (phrase.has(NUMBER, PART) or _COUNTING & {slot.form for slot in slots}):
        return None
    forms = Phrase(word, slots).inflected(
        new.text, feminine=new.gender == "f", many=new.plural, was_many=target.many
    )
    if collective:
        for index, slot in enumerate(slots):
            if slot.form == "des":
                article = "du" if is_definite(phrase, reading) else "le"
                form = inflect(article, feminine=new.gender == "f", many=False, was_many=False)
                forms[index] = form or article
        forms = join_up([unelide(form) if "'" in form[:2] else form for form in forms], new.text)
    text = new.text.upper() if is_shouted(word) else new.text
    if word.text[0].isupper() and not (target.is_demonym and slots):
        text = text[0].upper() + text[1:]
    changes = [*slot_changes(slots, forms), Change(word, text, reason)]
    before = phrase.first.prev
    if before.lower in _ELIDING:
        opening = next((form for form in forms if form), new.text)
        form = elide(unelide(before.lower), opening)
        changes.append(Change(before, like(before, form), reasons.ELISION))
    return changes


def with_article(target: Target, article: str) -> Phrase:
    """A pronoun's phrase, for a noun that needs an article: "ceux" becomes "les personnes"."""
    slots = [*target.phrase.slots, Slot(ARTICLE, EDGE, article)]
    return Phrase(target.word, slots)


def _agree(link: Link, new: Replacement, was_many: bool, grammar: Grammar) -> list[Change] | None:
    """None for a word that cannot be made to agree."""
    word, form = link.word, link.word.lower
    reading = grammar.reading(word.sentence)
    feminine, many = new.gender == "f", new.plural
    renumbered = many != was_many
    changed: str | None
    if link.role is Role.VERB:
        subjunctive = _in_subjunctive(word, reading)
        changed = plural_verb(form) if many else singular_verb(form, subjunctive=subjunctive)
    elif link.role is Role.POSSESSIVE:
        changed = "ses" if form == "leurs" else _possessive(word, reading)
    elif link.role is Role.OBJECT:
        if form in ("leur", "lui"):
            changed = "leur" if many else "lui"
        else:
            changed = inflect(form, feminine=feminine, many=many, was_many=was_many)
            changed = changed and elide(changed, word.next.lower)
    elif form in ("tous", "chacun", "certains", "quelques-uns", "ceux") and renumbered:
        changed = None
    elif form == "chacun":
        changed = "chacune" if feminine else form
    else:
        shown = was_many if word.is_in("invariable") else word.ends_as_plural
        if link.role is Role.ADJECTIVE and shown != was_many and len(link.owners) == 1:
            return None
        changed = inflect(form, feminine=feminine, many=many, was_many=was_many)
    if changed is None or (word.prev.lower == "-" and renumbered):
        return None
    if changed == form:
        return []
    changes = [Change(word, like(word, changed), reasons.AGREEMENT)]
    return changes + _neighbours(link, changed, new, was_many)


def _neighbours(link: Link, changed: str, new: Replacement, was_many: bool) -> list[Change]:
    """The word before changes too: "s'ils", "ces derniers", "les plus âgés", "ne sont"."""
    word, before = link.word, link.word.prev
    if before.lower in ("plus", "moins", "mieux") and before.prev.lower in ("le", "les"):
        before = before.prev
    elif before.lower == "s'" and changed.startswith("elle"):
        return [Change(before, like(before, "si"), reasons.ELISION)]
    elif starts_with_vowel(changed) != starts_with_vowel(word.lower):
        if unelide(before.lower) not in ("ne", "se", "me", "le", "la", "de", "que"):
            return []
        form = elide(unelide(before.lower), changed)
        return [Change(before, like(before, form), reasons.ELISION)]
    elif not (link.role is Role.LATTER or before.lower in ("les", "tous")):
        return []
    elif link.role is Role.VERB:
        return []
    article = inflect(before.lower, feminine=new.gender == "f", many=new.plural, was_many=was_many)
    return [Change(before, like(before, article or before.lower), reasons.AGREEMENT)]


def _possessive(word: Word, reading: Reading) -> str | None:
    noun = next((w for w in word.after(4) if reading.kinds[w] is not Kind.BEFORE), EDGE)
    if starts_with_vowel(word.next.lower) or noun.is_in("noun_masculine"):
        return "son"
    if noun.is_in("noun_feminine"):
        return "sa"
    gender = noun.tokens[0].morph.get("Gender", []) if noun else []
    return {"Masc": "son", "Fem": "sa"}.get(gender[0]) if gender else None


def _in_subjunctive(verb: Word, reading: Reading) -> bool:
    for word in verb.before(20):
        if word.lower in ("que", "qu'"):
            return word.prev.lower in _SUBJUNCTIVE or word.prev.lower.startswith(_WISHING)
        if reading.kinds[word] is Kind.SUBORDINATOR:
            break
    return False
