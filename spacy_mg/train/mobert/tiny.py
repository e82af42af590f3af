"""A BERT with random weights, small enough to train in seconds with no download."""

import re
from collections.abc import Iterable
from pathlib import Path

from transformers import BertConfig, BertForMaskedLM, BertTokenizer, set_seed

from .questions import FORMS

_LONGEST = 128


def make_tiny_bert(texts: Iterable[str], output: Path) -> None:
    words = {word for text in texts for word in re.findall(r"\w+|\S", text.lower())}
    words.update(*FORMS.values())
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    vocabulary = {token: number for number, token in enumerate(tokens)}
    BertTokenizer(vocab=vocabulary, model_max_length=_LONGEST).save_pretrained(output)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=_LONGEST,
    )
    set_seed(0)
    BertForMaskedLM(config).save_pretrained(output)
