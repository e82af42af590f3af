"""The French dictionaries that a project run builds from: whole, or cut down for CI."""

import gzip
import re
import shutil
import zipfile
import zlib
from collections.abc import Container
from pathlib import Path

from .fr.sources import _GLOSSES, _LEXIQUE, hunspell_folder

_HEADWORD = re.compile(rb"[^/\t ]*")
_ONE_IN = 40


def gather(downloads: Path, output: Path, only: Container[bytes] | None) -> None:
    """With `only`, keeps those words and a sample of the others, in the same formats."""

    def cut(data: bytes) -> bytes:
        first, *lines = data.split(b"\n")
        words = ((line, _HEADWORD.findall(line)[0]) for line in lines if line)
        kept = (line for line, w in words if w in (only or ()) or zlib.crc32(w) % _ONE_IN == 0)
        return b"\n".join([first, *kept])

    shutil.rmtree(output, ignore_errors=True)
    source = hunspell_folder(downloads)
    hunspell = output / source.relative_to(downloads)
    hunspell.mkdir(parents=True)
    for name in ("fr.aff", "fr.dic"):
        data = (source / name).read_bytes()
        (hunspell / name).write_bytes(cut(data) if only and name == "fr.dic" else data)
    for path in downloads.glob("*.whl"):
        if not only:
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
