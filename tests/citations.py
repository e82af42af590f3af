"""Invented PubMed records, and readers of a corpus run's folder."""

import json

GENERIC = "A surgeon must wash his hands before he operates."
NEUTRAL = "A surgeon must wash their hands before they operate."
HEAD = (
    '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE PubmedArticleSet PUBLIC '
    '"-//NLM//DTD PubMedArticle, 1st January 2019//EN" "pubmed_190101.dtd">\n'
)


def article(pmid, text="Rats were fed.", year=1975, *, version=1, title="A title.", more=""):
    date = f"<Year>{year}</Year>" if isinstance(year, int) else f"<MedlineDate>{year}</MedlineDate>"
    sections = text if text.startswith("<Abs") else f"<AbstractText>{text}</AbstractText>"
    return f"""<PubmedArticle>
      <MedlineCitation Status="MEDLINE"><PMID Version="{version}">{pmid}</PMID>
        <Article>
          <Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue><Title>J</Title></Journal>
          <ArticleTitle>{title}</ArticleTitle>{text and f"<Abstract>{sections}</Abstract>"}
        </Article>{more}
      </MedlineCitation>
    </PubmedArticle>\n"""


def deletion(*pmids, version=1):
    listed = "".join(f'<PMID Version="{version}">{pmid}</PMID>' for pmid in pmids)
    return f"<DeleteCitation>{listed}</DeleteCitation>\n"


def article_set(*records, head=HEAD):
    return f"{head}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"


def rows(folder, part="data"):
    files = sorted((folder / part).glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def column(folder, name):
    return [row[name] for row in rows(folder)]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".png")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
