"""Joins the client to spacy-llm, for tasks that ask several questions about a Doc."""

import json
import logging
import typing
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from itertools import islice
from string import Template
from typing import Any, Generic, NamedTuple, TypeVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy_llm.cache import BatchCache
from spacy_llm.pipeline.llm import LLMWrapper

from .client import Client
from .messages import EMPTY, MALFORMED, Request

logger = logging.getLogger("spacy_mg")

Value = TypeVar("Value")


class Prompt(str):
    """A string to any spacy-llm model. Ours also reads `accept`, and caches only what passes."""

    accept: Callable[[str], bool] | None = None


class Reply(str):
    """A string to any spacy-llm task: empty after a failure, of which ours read the kind."""

    failure: str | None = None


class ChatModel:
    """What `spacy_mg.OpenAICompatible.v1` makes. spacy-llm inspects the annotations."""

    def __init__(self, client: Client, context_length: int) -> None:
        self.client = client
        self.context_length = context_length

    def __call__(
        self,
        prompts: typing.Iterable[typing.Iterable[str]],  # noqa: UP006
    ) -> typing.Iterable[typing.Iterable[str]]:  # noqa: UP006
        groups = [list(group) for group in prompts]
        requests = (
            Request([{"role": "user", "content": prompt}], accept=getattr(prompt, "accept", None))
            for group in groups
            for prompt in group
        )
        replies = []
        for answer in self.client.complete(requests):
            replies.append(Reply("" if answer.failure else answer.text))
            replies[-1].failure = answer.failure
        rest = iter(replies)
        return [list(islice(rest, len(group))) for group in groups]


class Question(NamedTuple, Generic[Value]):
    """`read` gives None for a malformed answer; it runs in any thread, so must not touch the Doc.

    `store` gets the value, or None and the failure's kind.
    """

    prompt: str
    read: Callable[[str], Value | None]
    store: Callable[[Value | None, str | None], None]


class QuestionTask(ABC):
    """A spacy-llm task. `failures` counts the unusable answers by kind."""

    def __init__(self, template: str) -> None:
        """`template` names a file in templates/, with `$name` for each field."""
        self.prompt_template = (files(__package__) / "templates" / template).read_text("utf-8")
        self.failures: Counter[str] = Counter()

    @abstractmethod
    def questions(self, doc: Doc) -> Iterable[Question[Any]]:
        """The same each time: it is called once for the prompts, and once for the answers."""

    def finish(self, doc: Doc) -> None:  # noqa: B027
        """Called once a Doc's answers are all stored."""

    def render(self, **fields: object) -> str:
        """Each field goes in as JSON, so that a user's text cannot close its own quotation."""
        quoted = {name: json.dumps(value, ensure_ascii=False) for name, value in fields.items()}
        return Template(self.prompt_template).substitute(quoted)

    def generate_prompts(
        self, docs: Iterable[Doc], context_length: int | None = None
    ) -> typing.Iterable[typing.Tuple[typing.Iterable[str], typing.Iterable[Doc]]]:  # noqa: UP006
        for doc in docs:
            yield [_prompt(question) for question in self.questions(doc)], [doc]

    def parse_responses(
        self,
        shards: typing.Iterable[typing.Iterable[Doc]],
        responses: typing.Iterable[typing.Iterable[str]],
    ) -> typing.Iterable[Doc]:
        for (doc,), replies in zip(shards, responses, strict=True):
            failures: Counter[str] = Counter()
            for question, reply in zip(list(self.questions(doc)), replies, strict=True):
                failure = getattr(reply, "failure", None) or (None if reply.strip() else EMPTY)
                value = None if failure else question.read(reply)
                if value is None:
                    failure = failure or MALFORMED
                    failures[failure] += 1
                question.store(value, failure)
            if failures:
                self.failures += failures
                logger.warning("Unusable LLM answers, left without effect: %s", dict(failures))
            self.finish(doc)
            yield doc


def make_component(nlp: Language, name: str, task: Any, model: Any) -> LLMWrapper:
    """spacy-llm's component, without its cache, which can return another text's Doc."""
    no_cache = BatchCache(path=None, batch_size=1, max_batches_in_mem=1)
    return LLMWrapper(name, vocab=nlp.vocab, task=task, model=model, cache=no_cache, save_io=False)


def clients(nlp: Language) -> Iterator[tuple[str, Client]]:
    """Each component that asks an endpoint, by name, with its client."""
    for name, component in nlp.pipeline:
        if isinstance(model := getattr(component, "_model", None), ChatModel):
            yield name, model.client


def _prompt(question: Question[Any]) -> Prompt:
    prompt = Prompt(question.prompt)
    prompt.accept = lambda answer: question.read(answer) is not None
    return prompt
