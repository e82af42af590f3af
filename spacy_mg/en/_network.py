"""The classifier's network: hashed features and, if there is one, an encoder's vectors."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc
from thinc.api import Model, Softmax, chain, concatenate
from thinc.types import Floats2d

from ._features import Features
from ._words import LABELS


class Row(NamedTuple):
    """A pronoun as the network takes it. `tokens` are the pronoun and its antecedent's head."""

    hashes: numpy.ndarray
    values: numpy.ndarray
    tokens: tuple[int, int]


class Batch(NamedTuple):
    docs: list[Doc]
    rows: list[list[Row]]


def make_row(features: Features, tokens: tuple[int, int]) -> Row:
    hashes = numpy.array([hash_string(name) >> 1 for name in features], dtype="int64")
    return Row(hashes, numpy.array(list(features.values()), dtype="float32"), tokens)


def build(columns: int, dropout: float, tok2vec: Model | None) -> Model[Batch, Floats2d]:
    inputs: Model = Model("hashed_features", _hash, dims={"nO": columns}, attrs={"drop": dropout})
    if tok2vec is not None:
        encoded: Model = Model("encoded_tokens", _encode, init=_init_encoder, layers=[tok2vec])
        inputs = concatenate(inputs, encoded)
    # Without an encoder every size is known, so weights can be read into a model just built.
    model: Model = chain(inputs, Softmax(len(LABELS), None if tok2vec else columns))
    model.attrs["shape"] = None if tok2vec else [columns]
    if tok2vec is not None:
        model.set_ref("tok2vec", tok2vec)
    return model


def _hash(model: Model, batch: Batch, is_train: bool) -> tuple[Floats2d, Callable[[Any], Any]]:
    rows = [row for rows in batch.rows for row in rows]
    columns = model.get_dim("nO")
    table: Any = numpy.zeros((len(rows), columns), dtype="float32")
    for line, row in zip(table, rows, strict=True):
        values = row.values * (row.hashes // columns % 2 * 2 - 1)
        if is_train:
            kept = 1 - model.attrs["drop"]
            values = values * (numpy.random.random(len(values)) < kept) / kept
        numpy.add.at(line, row.hashes % columns, values)
    return model.ops.asarray2f(table), lambda gradient: []


def _encode(model: Model, batch: Batch, is_train: bool) -> tuple[Floats2d, Callable[[Any], Any]]:
    vectors, backprop = model.layers[0](batch.docs, is_train)
    places = [(d, token) for d, rows in enumerate(batch.rows) for r in rows for token in r.tokens]
    picked = model.ops.xp.stack([vectors[d][token] for d, token in places])

    def backward(gradient: Any) -> Any:
        gradients = [model.ops.alloc2f(*vector.shape) for vector in vectors]
        for (d, token), part in zip(places, gradient.reshape(picked.shape), strict=True):
            gradients[d][token] += part
        backprop(gradients)
        return []

    return picked.reshape(len(places) // 2, -1), backward


def _init_encoder(model: Model, X: Batch | None = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.docs if X else None)
