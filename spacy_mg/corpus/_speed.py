"""Runs a pipeline fast, on one core and in bounded memory."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from spacy.language import Language
from spacy.pipeline import Lemmatizer
from thinc.api import Model, NumpyOps

# NumPy's matrix products are about three times as fast as thinc's own.
_NUMPY = NumpyOps(use_blis=False)
# The first words met are mostly the common ones: keeping them spares the tokenizer.
_KEPT_WORDS = 20_000


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@contextmanager
def one_fast_core(nlp: Language) -> Iterator[None]:
    """One thread, since the other cores have workers of their own. No Doc may outlive it."""
    for _, component in nlp.components:
        if isinstance(model := getattr(component, "model", None), Model):
            for layer in model.walk():
                if type(layer.ops) is NumpyOps:
                    layer.ops = _NUMPY
        if isinstance(component, Lemmatizer) and len(component.cache) > 2 * _KEPT_WORDS:
            component.cache.clear()
    zone = nlp.memory_zone() if len(nlp.vocab) > _KEPT_WORDS else nullcontext()
    with _thread_pools().limit(limits=1, user_api="blas"), zone:
        yield
