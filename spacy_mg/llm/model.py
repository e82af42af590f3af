"""The client as a spacy-llm model. spaCy imports this module early, so it loads little."""

from typing import Any

from spacy_llm.registry import registry

MODEL = "spacy_mg.OpenAICompatible.v1"


@registry.llm_models(MODEL)
def make_model(
    url: str = "",
    name: str = "",
    settings: dict[str, Any] | None = None,
    key_variable: str | None = None,
    concurrency: int = 4,
    timeout: float = 120.0,
    retries: int = 4,
    backoff: float = 1.0,
    max_wait: float = 120.0,
    cache: bool = True,
    cache_dir: str | None = None,
    context_length: int = 8192,
) -> Any:
    from .client import Client
    from .tasks import ChatModel

    client = Client(
        url,
        name,
        settings={"temperature": 0, **(settings or {})},
        key_variable=key_variable,
        concurrency=concurrency,
        timeout=timeout,
        retries=retries,
        backoff=backoff,
        max_wait=max_wait,
        cache=cache,
        cache_dir=cache_dir,
    )
    return ChatModel(client, context_length)
