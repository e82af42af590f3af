"""`occupation_classifier`: the class of each pronoun's referent, from a small trained model."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy
import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer

from .._annotations import PRONOUNS, require_syntax
from .._errors import InputError
from .._scoring import Scorer
from ._component import BASE, Pronoun, read_pronouns, relabel, require_english, require_key, verdict
from ._features import describe
from ._lexicon import DATA
from ._mentions import NAME
from ._network import Batch, Row, make_row
from ._referents import by_antecedent, by_referent
from ._words import LABELS

# Of the saved component. It changes with the features, since weights are tied to them.
VERSION = 1
SHIPPED = DATA / "occupation_classifier"

# A training example's rows are the same at every epoch.
_ROWS: "WeakKeyDictionary[Doc, list[Row]]" = WeakKeyDictionary()


class OccupationClassifier(TrainablePipe):
    """With the default network it starts from the shipped weights, and needs no training."""

    def __init__(
        self,
        nlp: Language,
        name: str = "occupation_classifier",
        *,
        model: Model,
        scorer: Scorer | None = None,
    ) -> None:
        require_english(nlp, name)
        self.vocab = nlp.vocab
        self.name = name
        self.model = model
        self.scorer = scorer
        self.cfg = {"version": VERSION, "shape": model.attrs.get("shape")}
        if (SHIPPED / "cfg").is_file() and srsly.read_json(SHIPPED / "cfg") == self.cfg:
            self.from_disk(SHIPPED)

    @property
    def labels(self) -> tuple[str, ...]:
        return LABELS

    def predict(self, docs: Iterable[Doc]) -> list[numpy.ndarray]:
        docs = list(docs)
        rows = [self._rows(doc) for doc in docs]
        scores = numpy.zeros((0, len(LABELS)), dtype="float32")
        if any(rows):
            if not self._is_trained():
                raise InputError(f"'{self.name}' has its own network, and must be trained first.")
            scores = self.model.ops.to_numpy(self.model.predict(Batch(docs, rows)))
        return numpy.split(scores, numpy.cumsum([len(part) for part in rows])[:-1])

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[numpy.ndarray]) -> None:
        for doc, table in zip(docs, scores, strict=False):
            if not (pronouns := read_pronouns(doc, self.name)):
                continue
            pooled = _pool(_names_first(table, pronouns), by_antecedent(doc, pronouns))
            labels = [LABELS[best] for best in pooled.argmax(axis=1)]
            pooled = _pool(pooled, by_referent(doc, pronouns, labels))
            rows = (dict(zip(LABELS, row, strict=True)) for row in pooled.round(4).tolist())
            relabel(doc, (verdict(*judged) for judged in zip(pronouns, rows, strict=True)))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Dropout is a setting of the network, so `drop` is not read."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, "OccupationClassifier.update")
        batch = self._batch(examples)
        if any(batch.rows):
            scores, backprop = self.model.begin_update(batch)
            loss, gradient = self.get_loss(examples, scores)
            backprop(gradient)
            if sgd not in (None, False):
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Any]:
        """A pronoun whose place has no gold label teaches nothing."""
        labels = [label for example in examples for label in self._gold(example)]
        truth: Any = numpy.array(
            [[label == name for name in LABELS] for label in labels], "float32"
        )
        target = self.model.ops.asarray2f(truth)
        error = (scores - target) * target.sum(axis=1, keepdims=True)
        return float((error**2).sum()), error / len(labels)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Start again from random weights, unless there is nothing to learn from."""
        labelled = (eg for eg in get_examples() if len(eg.reference.spans.get(PRONOUNS, ())))
        examples = list(islice(labelled, 10))
        if not examples and self._is_trained():
            return
        if not any((batch := self._batch(examples)).rows):
            raise InputError(
                f"'{self.name}' has no annotated pronoun to learn from. "
                f"Make the corpus with: python -m spacy_mg.train.en convert"
            )
        self.model.initialize(X=batch)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> "OccupationClassifier":
        try:
            saved = srsly.read_json(Path(path) / "cfg")
            weights = (Path(path) / "model").read_bytes()
        except (OSError, ValueError) as error:
            raise InputError(f"{path}: not a saved '{self.name}' ({error})") from error
        # `spacy_mg.load` offers the shipped weights whatever network the config asks for.
        if saved == self.cfg or Path(path) != SHIPPED:
            self._restore(saved, weights, str(path))
        return self

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=[*exclude, "vocab"])

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps({"cfg": self.cfg, "model": self.model.to_bytes()})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "OccupationClassifier":
        saved = srsly.msgpack_loads(data)
        self._restore(saved["cfg"], saved["model"], self.name)
        return self

    def _restore(self, cfg: dict[str, Any], weights: bytes, source: str) -> None:
        if cfg.get("version") != VERSION:
            raise InputError(f"{source}: saved by another version of spacy-mg. Train it again.")
        try:
            self.model.from_bytes(weights)
        except ValueError as error:
            raise InputError(f"{source}: damaged, or made for another network") from error

    def _is_trained(self) -> bool:
        return all(layer.has_param(n) for layer in self.model.walk() for n in layer.param_names)

    def _rows(self, doc: Doc) -> list[Row]:
        if not (pronouns := read_pronouns(doc, self.name)):
            return []
        require_syntax(doc, component=self.name, base=BASE)
        require_key(pronouns, "rivals", component=self.name, upstream="coref_rules")
        return [
            make_row(features, _tokens(pronoun))
            for pronoun, features in zip(pronouns, describe(doc, pronouns), strict=True)
        ]

    def _batch(self, examples: list[Example]) -> Batch:
        rows = []
        for example in examples:
            doc = _annotated(example)
            if doc not in _ROWS:
                _ROWS[doc] = self._rows(doc) if PRONOUNS in doc.spans else []
            rows.append(_ROWS[doc])
        return Batch([example.predicted for example in examples], rows)

    def _gold(self, example: Example) -> list[str | None]:
        gold = {span.start_char: span.label_ for span in example.reference.spans.get(PRONOUNS, ())}
        return [gold.get(span.start_char) for span in _annotated(example).spans.get(PRONOUNS, ())]


def _annotated(example: Example) -> Doc:
    """A converted corpus has the parse and the antecedents; otherwise earlier pipes add them."""
    group = example.reference.spans.get(PRONOUNS)
    return example.reference if group is not None and "notes" in group.attrs else example.predicted


def _tokens(pronoun: Pronoun) -> tuple[int, int]:
    head = pronoun.note["head"]
    return pronoun.span.start, pronoun.span.start if head is None else head


def _names_first(scores: numpy.ndarray, pronouns: list[Pronoun]) -> numpy.ndarray:
    """A name outranks a job: `occupation` is never likelier than that the referent is no name."""
    job, name = LABELS.index("occupation"), LABELS.index("named_individual")
    named = [sum(p for _, p, kind in note["rivals"] if kind == NAME) for _, note in pronouns]
    excess = numpy.clip(scores[:, job] - (1 - numpy.array(named)), 0, scores[:, job])
    scores = scores.astype("float64")
    scores[:, job] -= excess
    scores[:, name] += excess
    return scores


def _pool(scores: numpy.ndarray, groups: list[list[int]]) -> numpy.ndarray:
    pooled = scores.astype("float64")
    for group in groups:
        pooled[group] = scores[group].mean(axis=0)
    return pooled
