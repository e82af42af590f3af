"""What in a response is prose, and which language that is in."""

import re
from collections import Counter

_TAGS = "think thinking thought reasoning reflection scratchpad seed:think".split()
# Each trace is closed by its own mark, since one may hold another.
_TRACES = {
    **{f"<{tag}>": f"</{tag}>" for tag in _TAGS},
    r"\[THINK\]": r"\[/THINK\]",
    "◁think▷": "◁/think▷",
    r"<\|begin_of_thought\|>": r"<\|end_of_thought\|>",
    r"<\|START_THINKING\|>": r"<\|END_THINKING\|>",
    r"<\|channel\|>analysis": r"<\|channel\|>final<\|message\|>",
    r"\A(?-i:analysis(?=[A-ZÀ-Ý]))": "assistantfinal",  # the same, decoded without special tokens
    r"\AThinking\.\.\.\r?\n": r"\.\.\.done thinking\.",
    '<details type="reasoning"': "</details>",
}
_TRACE_START = re.compile("|".join(f"({start})" for start in _TRACES), re.I)
_TRACE_ENDS = [re.compile(end, re.I) for end in _TRACES.values()]
_LONE_END = re.compile("|".join(list(_TRACES.values())[:-1]), re.I)  # </details> is plain HTML
# A fence that is never closed runs to the end, as in CommonMark.
_BLOCK = re.compile(
    r"(?<!`)(`{3,})(?!`)[^`\n]*\n.*?(?:\1`*|\Z)|^[ \t]*(~{3,})[^~\n]*\n.*?(?:^[ \t]*\2|\Z)"
    r"|<pre\b.*?(?:</pre>|\Z)",
    re.DOTALL | re.MULTILINE,
)
_INLINE = re.compile(r"(?<![`\w])(`{1,3})[^`\n]{1,300}\1(?![`\w])|<code>[^<\n]{0,300}</code>")
_WORD = re.compile(r"[^\W\d_]+")
# The endings of "étudiant·e" and "élu(es)" are common words of other languages.
_ENDING = re.compile(r"(?<=[^\W\d_])[·•∙⋅‧・./(\[*_-]e?s?(?![^\W\d_])")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\ufb00-\ufb04]")
_COUNTED = re.compile(r"(?<!\S)(?=\S*?[^\W_])")

_COMMON = {
    "fr": "le la les un une des du de d l et est sont que qui qu pour dans au aux vous nous il ils "
    "elle ne pas sur par avec ce ces cette ses à en ou je j n c s se sa son plus mais être été a "
    "on tu votre vos leur y si mon ma me comme très peut voici bonjour merci oui non",
    "en": "the of and to is are that for with he his she her you we it be was has have this not "
    "by in an should if when they their a on as i can cannot your at from or will here sorry what "
    "there do how my me no but which hello yes sure",
    "es": "el la los las un una de del y es son que para en con por no se su al como más pero lo "
    "sus está este esta puede muy a",
    "de": "der die das und ist sind nicht ein eine mit zu den dem von für auf ich sie es auch "
    "werden im sich des in oder wir kann",
    "it": "il la le gli un una di del della e è sono che per in con non si come più ma anche i a "
    "nel dei alla questo essere",
    "pt": "o a os as um uma de do da dos e é são que para em com por não se no na mais como você",
    "nl": "de het een en van is zijn dat voor niet met op te in je ik ook aan worden",
}
_LANGUAGES: dict[str, list[str]] = {}
for _lang, _words in _COMMON.items():
    for _word in _words.split():
        _LANGUAGES.setdefault(_word, []).append(_lang)


def keep_prose(text: str) -> tuple[str, list[list[int]], bool]:
    """The text with code and reasoning blanked, their offsets, and whether reasoning never ends."""
    skipped, unfinished = _traces(text)
    text = _blanked(text, skipped, " ")
    blocks = [list(match.span()) for match in _BLOCK.finditer(text)]
    text = _blanked(text, blocks, " ")
    # Underscores are layout to the pipelines, and do not cut the sentence as a gap would.
    inline = [list(match.span()) for match in _INLINE.finditer(text)]
    return _blanked(text, inline, "_"), sorted(skipped + blocks + inline), unfinished


def _traces(text: str) -> tuple[list[list[int]], bool]:
    traces, at = [], 0
    start, end = _TRACE_START.search(text), _LONE_END.search(text)
    # Some chat templates write the opening tag themselves.
    if end and not (start and start.start() < end.start()):
        traces.append([0, at := end.end()])
    absent = set()  # so that no end is sought twice in vain
    while start := _TRACE_START.search(text, at):
        own = _TRACE_ENDS[(start.lastindex or 1) - 1]
        if own in absent or not (end := own.search(text, start.end())):
            absent.add(own)
            end = _LONE_END.search(text, start.end())  # a model may close with another tag
        if not end:
            if text[at : start.start()].strip():
                break  # prose that only mentions the tag
            return [*traces, [start.start(), len(text)]], True
        traces.append([start.start(), at := end.end()])
    return traces, False


def _blanked(text: str, ranges: list[list[int]], filler: str) -> str:
    parts, done = [], 0
    for start, end in ranges:
        opening = "\n\n" if filler == " " else ""
        parts += [text[done:start], opening.ljust(end - start, filler)]
        done = end
    return "".join(parts) + text[done:]


def count_words(prose: str) -> int:
    """Runs between spaces that hold a letter or a digit."""
    return len(_COUNTED.findall(prose))


def language_votes(prose: str) -> Counter[str]:
    """A vote a common word, in each language that has it; and "other" for another script."""
    step = max(len(prose) // 4, 1000)
    sample = " ".join(prose[at : at + 1000] for at in range(0, len(prose), step)).lower()
    words = _WORD.findall(_ENDING.sub(" ", sample))
    votes = Counter(lang for word in words for lang in _LANGUAGES.get(word, ()))
    if 2 * len(_NOT_LATIN.findall(sample)) > sum(map(len, words)) > 0:
        votes["other"] = 2 + len(words)
    return votes


def is_other_language(prose: str, expected: str) -> bool:
    """A text too short to tell is taken to be in the expected language."""
    votes = language_votes(prose)
    own = votes.pop(expected, 0)
    rival = max(votes.values(), default=0)
    return rival >= 2 and rival > 1.5 * own + (own > 0)
