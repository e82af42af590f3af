"""Every reason that the rewriter gives, in English and in French."""

# Why an edit is made.
DOUBLET = "names women and men"
SHORT_FORM = "written with both endings"
NEUTRAL = "a wording for people of any gender"
OWN = "your own replacement"
AGREEMENT = "agrees with the rewritten word"
ELISION = "elision before the rewritten word"
FREE_WORDING = "wording proposed by the LLM"

# Why a rewrite is only suggested.
QUOTED = "inside a quotation"
MAYBE_NAME = "may be part of a name or a title"
MAYBE_PHRASE = "may be part of a set phrase"
MAYBE_SPECIFIC = "may not stand for people of any gender"
ABOUT_THE_WORD = "the text speaks of the word itself, or sets men against women"
UNCLEAR_PHRASE = "the noun phrase could not be read with certainty"
UNCLEAR_AGREEMENT = "another word may have to agree with it"
ONLY_AGREEMENT = "only a distant agreement is masculine"
ODD_FEMININE = "its feminine is hardly used in this sense"
OVERLAP = "overlaps another rewrite"
NOT_ASKED = "only your own replacements are applied"

# Why an inclusive form is reported. {profile} is the profile's name.
BARRED_SHORT_FORM = "the {profile} profile does not use short forms"
BARRED_SEPARATOR = "the {profile} profile writes short forms with another sign"
BARRED_PRONOUN = "the {profile} profile does not use this pronoun"

FRENCH = {
    DOUBLET: "nomme les femmes et les hommes",
    SHORT_FORM: "écrit avec les deux terminaisons",
    NEUTRAL: "formulation valable pour tous les genres",
    OWN: "votre propre remplacement",
    AGREEMENT: "s'accorde avec le mot réécrit",
    ELISION: "élision devant le mot réécrit",
    FREE_WORDING: "formulation proposée par le LLM",
    QUOTED: "dans une citation",
    MAYBE_NAME: "fait peut-être partie d'un nom propre ou d'un titre",
    MAYBE_PHRASE: "fait peut-être partie d'une expression figée",
    MAYBE_SPECIFIC: "ne désigne peut-être pas des personnes de tout genre",
    ABOUT_THE_WORD: "le texte parle du mot lui-même, ou oppose hommes et femmes",
    UNCLEAR_PHRASE: "le groupe nominal n'a pas pu être analysé avec certitude",
    UNCLEAR_AGREEMENT: "un autre mot doit peut-être s'accorder avec lui",
    ONLY_AGREEMENT: "seul un accord éloigné est au masculin",
    ODD_FEMININE: "son féminin ne s'emploie guère dans ce sens",
    OVERLAP: "chevauche une autre réécriture",
    NOT_ASKED: "seuls vos propres remplacements sont appliqués",
    BARRED_SHORT_FORM: "le profil {profile} n'emploie pas de formes abrégées",
    BARRED_SEPARATOR: "le profil {profile} écrit les formes abrégées avec un autre signe",
    BARRED_PRONOUN: "le profil {profile} n'emploie pas ce pronom",
}


def in_french(reason: str) -> str | None:
    """None for a reason that is not the rewriter's."""
    for english, french in FRENCH.items():
        before, field, after = english.partition("{profile}")
        if reason == english:
            return french
        if field and reason.startswith(before) and reason.endswith(after):
            return french.format(profile=reason[len(before) : -len(after)])
    return None
