import gzip
import json

import pytest

from spacy_mg.train.fr import rewrite_gold, rewrite_pool, rewrite_sample


def test_word_error_rate_is_over_the_output():
    assert rewrite_gold.word_error_rate("la police vient", "les agents sont venus") == 4 / 3
    assert rewrite_gold.word_error_rate("l'été", "l'e\u0301te\u0301") == 0


def test_agreeing_words_are_counted(fr):
    masculine = "Le client est prêt, et le colis est lourd."
    changes = [("Le client", "La cliente"), ("prêt", "prête"), ("lourd", "lourde")]
    spans = [{"start": masculine.index(m), "masc": m, "fem": f, "entity": 0} for m, f in changes]
    scores = rewrite_gold.score_alternatives(fr, [{"masc": masculine, "spans": spans}])
    assert (scores["right"], scores["missed"], scores["precision"]) == (2, 1, 1)


def test_the_sample_and_its_labels(fr, tmp_path, monkeypatch):
    monkeypatch.setattr(rewrite_pool, "ASSETS", tmp_path)
    monkeypatch.setattr(fr.get_pipe("mg_rewriter"), "all_styles", True)
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr/generics_test.jsonl").write_text("")
    for name in (name for files in rewrite_pool.GENRES.values() for name in files):
        texts = (f"Note {name} {i}. Les électeurs aident les plombiers." for i in range(15))
        lines = (json.dumps({"id": i, "text": text}) for i, text in enumerate(texts))
        (tmp_path / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    rows = rewrite_sample.draw(fr, tmp_path, 4, 0, held_out=True)
    development = {text.id for text in rewrite_pool.read_pool(tmp_path, held_out=False)}
    assert len(rows) == 4 and development.isdisjoint(row["id"] for row in rows)
    assert rows[0]["neutral"]["text"] == "L'électorat aide les plombières et les plombiers."
    assert rewrite_sample.coverage(rows)["truly_neutral"]["share"] == 0.5

    hashes = [row["doublet"]["hash"] for row in rows[:3]] + ["of another rewrite"]
    labels = [
        {key: row[key] for key in ("id", "start", "end")}
        | {"style": "doublet", "hash": digest, "verdict": int(row is not rows[0])}
        for row, digest in zip(rows, hashes, strict=True)
    ]
    (path := tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    scores = rewrite_sample.score_labels(rows, path)["doublet"]
    assert (scores["edited"], scores["judged"]) == (4, 3)
    assert scores["share"] == pytest.approx(2 / 3, abs=0.001)
