"""`spacy-mg instructions`: from data sets in their usual shapes to generic instructions."""
