import pytest

import spacy_mg

EVERY_CLASS = ["patient", "named_individual", "occupation", "author", "animal", "other"]


@pytest.fixture(scope="session")
def en():
    return spacy_mg.load("en_pronoun_neutralizer")


@pytest.fixture
def rewrite(en):
    """Rewrites a text with other settings of the neutralizer, without loading again."""

    def run(text, every_class=False, **config):
        config = {"labels": EVERY_CLASS, **config} if every_class else config
        neutralizer = en.create_pipe("pronoun_neutralizer", name="other", config=config)
        return neutralizer(en(text))._.mg_rewritten

    return run


@pytest.fixture
def loaded(en, monkeypatch):
    """Makes the commands use the pipeline that is already loaded."""
    monkeypatch.setattr("spacy_mg.cli._pipelines.load", lambda name, config: en)
