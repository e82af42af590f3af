"""Rebuilds the French word data: python -m spacy_mg.train.fr.build"""

import gzip
from pathlib import Path

import typer

from ..._errors import SpacyMgError
from ...fr._data import DATA
from ...fr._entry import FORMAT, VARIABLE, Entry
from .dictionary import build_dictionary
from .hunspell import read_hunspell
from .lexicon import LexiconBuilder, read_labels
from .phrases import build_idioms
from .sources import hunspell_folder, read_frequencies, read_glosses


def build(assets: Path = Path("assets"), output: Path = DATA) -> None:
    """Write the compressed files of spacy_mg/fr/data. Missing sources go to ASSETS/downloads."""
    downloads = (assets / "downloads").resolve()
    labels = read_labels(assets / "fr/noun_labels.tsv", assets / "fr/extra_nouns.tsv")
    headwords = list(read_hunspell(hunspell_folder(downloads)))
    frequencies = read_frequencies(downloads)
    glosses = read_glosses(downloads)
    entries = LexiconBuilder(headwords, glosses, frequencies, labels).build()

    output.mkdir(parents=True, exist_ok=True)
    rows = [Entry._fields, *(entry.to_row() for entry in entries)]
    _write(output / "nouns.tsv.gz", [FORMAT, *map("\t".join, rows)])
    _write(output / "idioms.txt.gz", build_idioms(entries, glosses))
    lists = sorted(build_dictionary(headwords, frequencies).items())
    lines = [line for name, words in lists for line in (f"[{name}]", " ".join(sorted(words)))]
    _write(output / "dictionary.txt.gz", lines)

    people = [entry for entry in entries if entry.person >= 0.5]
    for name, group in (
        ("mostly persons", people),
        ("  demonyms", [entry for entry in people if entry.demonym]),
        ("  of several words", [entry for entry in people if " " in entry.lemma]),
        ("all", entries),
    ):
        pairs = sum(entry.gender == VARIABLE for entry in group)
        forms = len({form for entry in group for form in entry.forms})
        print(f"{name:20}{len(group):7} entries{pairs:7} pairs{forms:7} forms")


def _write(path: Path, lines: list[str]) -> None:
    # No time stamp, so that the same sources give the same bytes.
    path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


if __name__ == "__main__":
    try:
        typer.run(build)
    except (SpacyMgError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
