"""The French dictionaries and labels that a project run builds from: whole, or cut down for CI."""

import gzip
import re
import shutil
import zipfile
import zlib
from pathlib import Path

from .fr.sources import _GLOSSES, _LEXIQUE, hunspell_folder

_HEADWORD = re.compile(rb"[^/\t ]*")
_WORD_EVERY = 40
_LINE_EVERY = 8
_THINNED = ("sentences.txt", "passages_dev.jsonl", "noun_labels.tsv")


def gather_labels(assets: Path, output: Path, *, tiny: bool) -> None:
    shutil.rmtree(output, ignore_errors=True)
    (output / "fr").mkdir(parents=True)
    for path in filter(Path.is_file, assets.glob("fr/*")):
        lines = path.read_bytes().splitlines(keepends=True)
        step = _LINE_EVERY if tiny and path.name in _THINNED else 1
        (output / "fr" / path.name).write_bytes(b"".join(lines[::step]))


def gather_dictionaries(downloads: Path, assets: Path, output: Path, *, tiny: bool) -> None:
    """Cut down, they keep the words of our own sentences and a sample of the others."""
    text = (assets / "fr/sentences.txt").read_text(encoding="utf-8").lower()
    own = {f.encode() for w in re.findall(r"[\w-]+", text) for f in (w, w.removesuffix("s"))}

    def cut(data: bytes) -> bytes:
        first, *lines = data.split(b"\n")
        words = ((line, _HEADWORD.findall(line)[0]) for line in lines if line)
        kept = (line for line, w in words if w in own or zlib.crc32(w) % _WORD_EVERY == 0)
        return b"\n".join([first, *kept])

    shutil.rmtree(output, ignore_errors=True)
    source = hunspell_folder(downloads)
    hunspell = output / source.relative_to(downloads)
    hunspell.mkdir(parents=True)
    for name in ("fr.aff", "fr.dic"):
        data = (source / name).read_bytes()
        (hunspell / name).write_bytes(cut(data) if tiny and name == "fr.dic" else data)
    for path in downloads.glob("*.whl"):
        if not tiny:
            shutil.copyfile(path, output / path.name)
            continue
        with zipfile.ZipFile(path) as whole, zipfile.ZipFile(output / path.name, "w") as part:
            for member in {_GLOSSES[1], _LEXIQUE[1]}.intersection(whole.namelist()):
                data = whole.read(member)
                if member.endswith(".gz"):
                    data = gzip.compress(cut(gzip.decompress(data)), 1, mtime=0)
                else:
                    data = cut(data)
                part.writestr(zipfile.ZipInfo(member), data)
