import json
from contextlib import contextmanager

import pytest
from loopback import endpoint
from rewriting import notes

TEXT = "Bonjour. Les candidats retenus n’auront pas 2 entretiens à Lyon."
BY_RULE = "Bonjour. Les candidates et les candidats retenus n’auront pas 2 entretiens à Lyon."


@contextmanager
def asking(nlp, answer):
    with endpoint(lambda prompt: answer) as server:
        model = {"url": server.url, "name": "mock", "cache": False, "retries": 0}
        component = nlp.add_pipe("mg_rewriter_llm", config={"model": model})
        try:
            yield server, component.task
        finally:
            nlp.remove_pipe("mg_rewriter_llm")


def test_a_wording_that_the_detector_passes_is_taken(fr):
    wording = "Les personnes que nous retenons n'auront pas 2 entretiens à Lyon."
    with asking(fr, json.dumps({"text": wording})) as (server, _):
        doc = fr(TEXT)
    assert doc._.mg_rewritten == f"Bonjour. {wording}".replace("'", "’")
    assert [TEXT[edit.start : edit.end] for edit in doc._.mg_edits] == ["candidats retenus"]
    assert notes(doc)[0]["rewrite"]["style"] == "neutral"
    (request,) = server.seen
    assert '["candidats"]' in request["body"]["messages"][-1]["content"].splitlines()[-2]


@pytest.mark.parametrize(
    "wording, cause",
    [
        ("Les postulants retenus n'auront pas 2 entretiens à Lyon.", "detector"),
        ("Les personnes retenues n'auront pas 3 entretiens à Lyon.", "number"),
        ("Les personnes retenues auront 2 entretiens à Lyon.", "negation"),
        ("Les personnes retenues n'auront pas 2 entretiens.", "name"),
        ("Il ne pleut pas 2 jours de suite à Lyon.", "strays"),
    ],
)
def test_otherwise_the_rules_stand(fr, wording, cause):
    with asking(fr, json.dumps({"text": wording})) as (_, task):
        assert fr(TEXT)._.mg_rewritten == BY_RULE
    (rejected,) = task.rejected
    assert cause in rejected


def test_a_malformed_answer_is_counted(fr):
    with asking(fr, "Voici !") as (_, task):
        assert fr(TEXT)._.mg_rewritten == BY_RULE
    assert task.failures.total() == 1


def test_quotations_are_not_sent(fr):
    with asking(fr, "{}") as (server, _):
        assert not fr("Elle a dit « les candidats attendent ».")._.mg_edits
    assert not server.seen
