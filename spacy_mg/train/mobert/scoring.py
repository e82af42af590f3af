"""Puts the mask test's questions to one model, and measures its loss on ordinary text."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from .masking import inputs_of
from .models import logits_at
from .questions import ANSWERS, FORMS, Question

_BATCH = 16
_LOSS_TOKENS = 128
_LOSS_RATE = 0.15


def answer(model: Any, tokenizer: Any, questions: Sequence[Question]) -> list[str | None]:
    """The likeliest of the three forms. None where the model has no single token for one."""
    rows, options = {}, {}
    for i, question in enumerate(questions):
        text = question.text
        start = question.pronouns[question.target][0]
        for a, b in reversed(question.pronouns):
            text = text[:a] + tokenizer.mask_token + text[b:]
        ids = tokenizer(text, truncation=True)["input_ids"]
        masks = [n for n, token in enumerate(ids) if token == tokenizer.mask_token_id]
        space = " " * question.text[:start].endswith(" ")
        capital = question.text[start].isupper()
        words = [space + (form.title() if capital else form) for form in FORMS[question.case]]
        tokens = tokenizer(words, add_special_tokens=False)["input_ids"]
        known = all(len(t) == 1 and t[0] != tokenizer.unk_token_id for t in tokens)
        if known and len(masks) == len(question.pronouns):
            rows[i], options[i] = (ids, [masks[question.target]]), [t[0] for t in tokens]
    answers: list[str | None] = [None] * len(questions)
    for i, logits in _predict(model, tokenizer, rows):
        answers[i] = ANSWERS[int(logits[0, options[i]].argmax())]
    return answers


def losses(model: Any, tokenizer: Any, texts: Sequence[str]) -> list[tuple[float, int]]:
    """Each text's summed loss and masked tokens. Models that share a tokenizer get like masks."""
    rows, truths = {}, {}
    longest = min(_LOSS_TOKENS, tokenizer.model_max_length)
    for i, text in enumerate(texts):
        ids = tokenizer(text, truncation=True, max_length=longest)["input_ids"]
        inner = range(1, len(ids) - 1)
        masked = sorted(random.Random(i).sample(inner, round(len(inner) * _LOSS_RATE)))
        truths[i] = torch.tensor([ids[n] for n in masked], dtype=torch.long)
        hidden = [tokenizer.mask_token_id if n in masked else t for n, t in enumerate(ids)]
        rows[i] = (hidden, masked)
    sums = {
        i: float(torch.nn.functional.cross_entropy(logits, truths[i], reduction="sum"))
        for i, logits in _predict(model, tokenizer, rows)
    }
    return [(sums[i], len(truths[i])) for i in rows]


@torch.inference_mode()
def _predict(
    model: Any, tokenizer: Any, rows: dict[int, tuple[list[int], list[int]]]
) -> Iterator[tuple[int, torch.Tensor]]:
    """For each row of token ids and positions, the logits at those positions."""
    model.eval().to("cuda" if torch.cuda.is_available() else "cpu")
    order = sorted(rows, key=lambda i: len(rows[i][0]))
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        inputs = inputs_of([rows[i][0] for i in batch], tokenizer)
        where = torch.zeros_like(inputs["input_ids"], dtype=torch.bool)
        for line, i in enumerate(batch):
            where[line, rows[i][1]] = True
        inputs = {name: tensor.to(model.device) for name, tensor in inputs.items()}
        logits = logits_at(where.to(model.device), model, inputs).cpu()
        yield from zip(batch, logits.split([len(rows[i][1]) for i in batch]), strict=True)
