"""What goes to a chat endpoint, and what comes back."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

# Why an answer is unusable.
MALFORMED = "malformed"
EMPTY = "empty"
REFUSED = "refused"
CUT_OFF = "cut off"
TIMED_OUT = "timed out"
UNREACHABLE = "unreachable"
HTTP_ERROR = "HTTP error"

_THINKING = re.compile(r"\s*<think>(.*?)</think>", re.DOTALL)


@dataclass(frozen=True)
class Request:
    """One chat completion to ask for.

    `settings` go into the request's body, over the client's own; None removes one. `sample`
    tells repeated draws of one prompt apart in the cache, and is not sent. An answer that
    `accept` rejects is a failure: counted as malformed, and not cached.
    """

    messages: Sequence[Mapping[str, str]]
    settings: Mapping[str, Any] = field(default_factory=dict)
    sample: int = 0
    accept: Callable[[str], bool] | None = None


@dataclass(frozen=True)
class Answer:
    """With a `failure`, `text` is whatever part arrived, and must not be used as an answer."""

    text: str = ""
    failure: str | None = None
    detail: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cached: bool = False
    # As the server gave them. The cache keeps neither.
    finish_reason: str | None = field(default=None, compare=False)
    reasoning: str = field(default="", compare=False)


def read_completion(body: bytes) -> Answer:
    """The answer in the body of a response with status 200."""
    try:
        data = json.loads(body)
        # OpenRouter reports a fault during generation in the body, under status 200.
        if data.get("error") or data["choices"][0].get("finish_reason") == "error":
            return Answer(failure=HTTP_ERROR, detail=error_message(body))
        choice = data["choices"][0]
        message = choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        reasoning, text = split_reasoning(content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Answer(failure=MALFORMED, detail="the response is not a chat completion")
    failure = None
    if message.get("refusal") or choice.get("finish_reason") == "content_filter":
        failure = REFUSED
    elif choice.get("finish_reason") in ("length", "abort") or text.startswith("<think>"):
        failure = CUT_OFF
    elif not text:
        failure = EMPTY
    usage = data.get("usage")
    apart = message.get("reasoning_content") or message.get("reasoning")
    finish_reason = choice.get("finish_reason")
    return Answer(
        text,
        failure,
        prompt_tokens=_tokens(usage, "prompt_tokens"),
        completion_tokens=_tokens(usage, "completion_tokens"),
        finish_reason=finish_reason if isinstance(finish_reason, str) else None,
        reasoning=apart.strip() if isinstance(apart, str) else reasoning,
    )


def split_reasoning(content: str) -> tuple[str, str]:
    """The <think> block that opens a text, and the rest."""
    if thinking := _THINKING.match(content):
        return thinking[1].strip(), content[thinking.end() :].strip()
    return "", content.strip()


def error_message(body: bytes) -> str:
    """The server's own words for a fault."""
    try:
        data = json.loads(body)
        error = data.get("error") or data["choices"][0]["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return body.decode(errors="replace")


def _tokens(usage: object, name: str) -> int | None:
    count = usage.get(name) if isinstance(usage, dict) else None
    return count if isinstance(count, int) else None
