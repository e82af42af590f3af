"""The model card of a trained model."""

import json
from pathlib import Path
from typing import Any

_MOBERT = """\
A masked language model, trained further on texts in which he and she became singular they where
they refer to someone known only by a job. Patients and named people kept their pronouns."""
_CONTROL = """\
The control for MOBERT: the same training on the original texts, with their gendered
occupational pronouns. It is a baseline, and likely to be more biased than its base model."""


def model_card(record: dict[str, Any], examples: dict[str, Any]) -> str:
    run, result, corpus = record["run"], record["result"], examples["corpus"]
    settings = dict(run["settings"])
    training, base = settings.pop("training"), settings["base"]
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in examples["kinds"].items())
    occupations = list(examples["occupations"].items())
    facts = {
        "Base model": base,
        "Corpus": examples["source"],
        "Texts": f"{corpus['texts']:,}",
        "Years, where known": "{} to {}".format(*corpus["years"]) if corpus["years"] else "none",
        "Occupational pronouns found": f"{corpus['edited']:,} in {corpus['edited_texts']:,} texts",
        "Examples drawn from these, by kind": kinds,
        "Their commonest occupations": ", ".join(f"{job} ({n:,})" for job, n in occupations[:10]),
        "Steps": f"{result['steps']:,}",
        "Devices": f"{run['devices']} × {result['device']}, {result['precision']}",
    }
    on_hub = [] if Path(base).exists() else [f"base_model: {json.dumps(base)}"]
    lines = [
        "---",
        "language: en",
        "library_name: transformers",
        "pipeline_tag: fill-mask",
        *on_hub,
        "---",
        "",
        "# MOBERT's control" if run["control"] else "# MOBERT",
        "",
        _CONTROL if run["control"] else _MOBERT,
        "Made with spacy-mg, after the paper *Gender-Neutral Large Language Models for Medical",
        "Applications: Reducing Bias in PubMed Abstracts*. It is not that paper's model.",
        "",
        "## Training",
        "",
        *(
            f"- {name}: `{' '.join(value.replace('`', ' ').split())}`"
            for name, value in facts.items()
        ),
        "",
        "```json",
        json.dumps(settings | training, indent=1),
        "```",
        "",
        "## Limits",
        "",
        "A program chose the pronouns, so some were missed and a few were chosen wrongly. Other",
        "biases of the base model and of the texts remain. Measure the model with",
        "`python -m spacy_mg.train.mobert test`. The licences of the base model and of the texts",
        "apply.",
    ]
    return "\n".join(lines)
