import pytest

import spacy_mg
from spacy_mg.cli import _pipelines

_LOADED = {}


@pytest.fixture
def loaded(fr, monkeypatch, tmp_path):
    """Commands run in an empty folder, with pipelines that share the models already loaded."""

    def load(name, config):
        if name.startswith("en"):
            return english()
        for pipe in ("human_noun_ruler", "mg_rewriter"):
            prefix = f"components.{pipe}."
            own = {k.removeprefix(prefix): v for k, v in config.items() if k.startswith(prefix)}
            shared.replace_pipe(pipe, pipe, config=own)
        return shared

    shared, before = fr, list(fr._components)
    monkeypatch.setattr(_pipelines, "load", load)
    monkeypatch.setattr(_pipelines.gc, "freeze", lambda: None)
    monkeypatch.setattr(fr, "_pipe_configs", dict(fr._pipe_configs))
    monkeypatch.setattr(fr, "_pipe_meta", dict(fr._pipe_meta))
    monkeypatch.setattr(fr, "_components", before)
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.chdir(tmp_path)


def english():
    if not _LOADED:
        _LOADED["en"] = spacy_mg.load("en_pronoun_neutralizer")
    return _LOADED["en"]


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
