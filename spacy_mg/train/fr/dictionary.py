"""Builds dictionary.txt.gz: which words are nouns, adjectives, verbs and names."""

from collections import Counter, defaultdict

from .hunspell import Headword

_FINITE = frozenset("ipre iimp ipsi ifut cond spre impe".split())
_NAMES = {"patr": "surname", "npr": "proper_name"}
_GIVEN = {"mas": "given_male", "fem": "given_female", "epi": "given_either"}


def build_dictionary(
    headwords: list[Headword], frequencies: dict[str, Counter[str]]
) -> dict[str, set[str]]:
    lists: dict[str, set[str]] = defaultdict(set)
    for headword in headwords:
        for text, tags in headword.forms:
            if " " in text or not text[0].isalpha() or any(c.isdigit() for c in text):
                continue
            for name in _lists_for(text, tags):
                lists[name].add(text.lower().replace("’", "'"))
    # Every verb form would triple the file. Common ones, and those that pass for a noun, will do.
    lists["verb"] &= lists["noun"] | frequencies.keys()
    # Only one gender can show: "français" is a masculine, "rouge" is neither.
    for kind in ("noun", "adjective"):
        both = lists[f"{kind}_masculine"] & lists[f"{kind}_feminine"]
        for gender in ("masculine", "feminine"):
            lists[f"{kind}_{gender}"] -= both
    lists["mostly_noun"] = {
        word
        for word in lists["noun"] & (lists["adjective"] | lists["verb"] | lists["adverb"])
        if word in frequencies and 2 * frequencies[word]["NOM"] > frequencies[word].total()
    }
    return lists


def _lists_for(text: str, tags: frozenset[str]) -> list[str]:
    if text[0].isupper():
        if "prn" in tags:
            return [name for tag, name in _GIVEN.items() if tag in tags]
        return [name for tag, name in _NAMES.items() if tag in tags]
    names = []
    for tag, kind in (("nom", "noun"), ("adj", "adjective"), ("ppas", "adjective")):
        if tag in tags:
            names.append(kind)
            if tags & {"mas", "epi"}:
                names.append(f"{kind}_masculine")
            if tags & {"fem", "epi"}:
                names.append(f"{kind}_feminine")
    if "inv" in tags and names and text.endswith(("s", "x")):
        names.append("invariable")
    if "ppas" in tags:
        names.append("participle")
    if tags & _FINITE or tags & {"infi", "ppre"}:
        names.append("verb")
    if tags & {"adv", "negadv"}:
        names.append("adverb")
    return names
