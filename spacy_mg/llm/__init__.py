"""The endpoint client, and what the spacy-llm tasks of both languages share."""
