"""Speed, findings and memory of `spacy-mg audit`, on one core in one run.

    python benchmarks/audit.py TEXTS... --baseline fr_dep_news_trf --baseline-python PYTHON

TEXTS have a `text` in each row. The baseline's Python needs torch and spacy-curated-transformers.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BASELINE_WORDS = 5000
BASELINE = """
import json, sys, time, spacy
nlp, texts = spacy.load(sys.argv[1]), json.load(sys.stdin)
nlp(texts[0])
start = time.process_time()
list(nlp.pipe(texts))
print(time.process_time() - start)
"""
READ = """
import json, sys
from spacy_mg.formats.records import read_records
print(json.dumps([row.fields["text"] or "" for row in read_records(sys.argv[1])]))
"""


def python(executable: str, code: str, argument: object, given: object = None) -> object:
    """In a process of its own: a child's peak memory starts from its parent's."""
    command = [executable, "-I", "-c", code, str(argument)]
    return json.loads(subprocess.check_output(command, input=json.dumps(given), text=True))


def audit(texts, folder: Path, *options: str) -> tuple[float, float]:
    """CPU seconds and peak memory in MB."""
    with (folder / "in.jsonl").open("w") as file:
        file.writelines(json.dumps({"text": text}) + "\n" for text in texts)
    command = [sys.executable, "-m", "spacy_mg", "audit", folder / "in.jsonl", "--workers", "1"]
    command += ["--lang", "fr", "--keep", "repeated", "--keep", "wrong_language"]
    command += ["--output", folder / "out", *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("the audit failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def findings(folder: Path) -> set[tuple]:
    with (folder / "out/texts.jsonl").open(encoding="utf-8") as file:
        rows = map(json.loads, file)
        keys = ("start", "end", "kind", "label")
        return {(row["line"], *map(span.get, keys)) for row in rows for span in row["spans"]}


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def compare(texts: list[str], folder: Path, args: argparse.Namespace) -> None:
    start_up, _ = audit(texts[:1], folder)
    seconds, _ = audit(texts, folder)
    found, words = findings(folder), count_words(texts)
    ours = words / (seconds - start_up)
    print(f"{words} words: {ours:.0f} words/s, after a start-up of {start_up:.1f} s")
    if args.baseline:
        sample = texts[:: max(words // BASELINE_WORDS, 1)]
        theirs = count_words(sample) / python(args.baseline_python, BASELINE, args.baseline, sample)
        print(f"baseline {theirs:.0f} words/s: {ours / theirs:.0f} times")
    audit(texts, folder, "--set", "components.mg_syntax.parse_all=true")
    print(
        f"{len(found)} spans, of which differ from a whole parse: {len(found ^ findings(folder))}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--baseline", help="A pipeline's name or folder.")
    parser.add_argument("--baseline-python", default=sys.executable)
    parser.add_argument("--memory", type=int, nargs="*", default=[10_000, 100_000])
    args = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ["OMP_NUM_THREADS"] = "1"
    sentences = []
    with tempfile.TemporaryDirectory() as name:
        for path in args.texts:
            print(path.name)
            texts = python(sys.executable, READ, path)
            sentences += [part for text in texts for part in re.split(r"(?<=[.!?])\s+", text)]
            compare(texts, Path(name), args)
        for count in args.memory:
            # Each has a word never seen before, as a large corpus keeps bringing.
            pairs = zip(itertools.cycle(sentences), range(count), strict=False)
            _, peak = audit((f"{sentence} (réf{n})" for sentence, n in pairs), Path(name))
            print(f"{count} texts: peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
