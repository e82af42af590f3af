"""Where a pronoun or a noun stands in its clause."""

from collections.abc import Iterator
from itertools import islice

from spacy.tokens import Token

from . import _words as words
from ._mentions import SUBJECTS

_DEPTH = 12
_FUNCTIONS = {
    "nsubj": "subject",
    "nsubjpass": "subject",
    "dobj": "object",
    "dative": "object",
    "pobj": "oblique",
    "poss": "possessor",
    "attr": "predicate",
    "ROOT": "root",
}


def above(token: Token) -> list[Token]:
    return list(islice(token.ancestors, _DEPTH))


def leader(token: Token) -> Token:
    """The first of the nouns that are coordinated with this one, or in apposition to it."""
    for _ in range(_DEPTH):
        if token.dep_ not in ("conj", "appos") or token.head.pos_ in ("VERB", "AUX"):
            break
        token = token.head
    return token


def function(token: Token) -> str:
    token = leader(token)
    if token.dep_ == "pobj" and token.head.lower_ in ("of", "by", "for", "to"):
        return token.head.lower_
    return _FUNCTIONS.get(token.dep_, "other")


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def verb_of(token: Token) -> Token | None:
    return next((word for word in above(token) if is_verb(word)), None)


def subject_of(verb: Token | None) -> Token | None:
    """The verb's subject, or the noun understood as such."""
    for _ in range(_DEPTH):
        if verb is None:
            break
        subject = next((child for child in verb.children if child.dep_ in SUBJECTS), None)
        if verb.dep_ in ("relcl", "acl") and (subject is None or subject.tag_ in ("WP", "WDT")):
            if verb.tag_ != "VB" or subject is not None:
                return verb.head
        if subject is not None and subject.lower_ != "it":
            return subject
        if verb.dep_ in ("xcomp", "advcl", "ccomp") and verb.head.lemma_ in words.OBJECT_CONTROL:
            if controller := next((c for c in verb.head.rights if c.dep_ == "dobj"), None):
                return controller
        if subject is not None:
            # "It is the duty of the nurse to…"
            return next(_experiencers(verb), subject)
        verb = verb_of(verb)
    return None


def _experiencers(verb: Token) -> Iterator[Token]:
    for child in verb.rights:
        for link in (child, *child.children):
            if link.dep_ == "poss":
                yield link
            elif link.lower_ in ("of", "for"):
                yield from (noun for noun in link.rights if noun.dep_ == "pobj")


def cues(token: Token) -> list[str]:
    """What its referent does, undergoes and owns, as keys of the table of cues."""
    token = leader(token)
    head = token.head
    lemma = head.lemma_.lower()
    found = []
    if token.dep_ in SUBJECTS:
        verbs = [head, *(c for c in head.rights if c.dep_ in ("conj", "xcomp") and is_verb(c))]
        for verb in verbs[:4]:
            voice = "undergoes" if token.dep_ == "nsubjpass" and verb == head else "does"
            found.append(f"{voice} {verb.lemma_.lower()}")
            for child in verb.children:
                if child.dep_ in ("dobj", "attr", "acomp"):
                    found.append(f"{'is' if verb.lemma_ == 'be' else 'on'} {child.lemma_.lower()}")
                elif child.tag_ == "MD":
                    found.append(f"modal {child.lower_}")
                elif child.dep_ == "prep":
                    found += [f"near {noun.lemma_.lower()}" for noun in child.rights][:1]
    elif token.dep_ == "poss":
        found.append(f"owns {lemma}")
        found += [f"owns {c.lemma_.lower()}" for c in head.children if c.dep_ in ("amod", "conj")]
        if head.dep_ == "dobj":
            found.append(f"own {head.head.lemma_.lower()}")
    elif token.dep_ in ("dobj", "dative"):
        found.append(f"undergoes {lemma}")
    elif token.dep_ == "pobj":
        governor = head.head.lemma_.lower()
        found.append(f"owns {governor}" if lemma == "of" else f"{lemma} {governor}")
    return [cue for cue in found if cue.replace(" ", "").isalpha()]
