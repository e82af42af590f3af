"""`spacy-mg generate`: collects models' responses in a file that any run can resume."""
