- id: spacy-mg
  name: spacy-mg check
  description: Lists masculine generics in French and English documents.
  entry: spacy-mg check
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|html?|txt|docx)$
  exclude: (?i)(^|/)(requirements[^/]*|constraints|cmakelists|robots|licen[cs]e[^/]*)\.(txt|md)$
  # Each process would load the pipelines again.
  require_serial: true

- id: spacy-mg-rewrite
  name: spacy-mg rewrite
  description: Rewrites the masculine generics that it is sure of, in place.
  entry: spacy-mg rewrite --in-place
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|html?|txt|docx)$
  exclude: (?i)(^|/)(requirements[^/]*|constraints|cmakelists|robots|licen[cs]e[^/]*)\.(txt|md)$
  require_serial: true
