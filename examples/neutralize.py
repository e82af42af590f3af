"""Adds the English components to a pipeline of your own, and prints what they propose."""

import spacy

nlp = spacy.load("en_core_web_sm")
for name in ("pronoun_finder", "coref_rules", "occupation_classifier"):
    nlp.add_pipe(name)
nlp.add_pipe("pronoun_neutralizer", config={"reflexive": "themself"})

doc = nlp("A judge must recuse himself if he knows a party.")
for span in doc.spans["mg_pronouns"]:
    print(span.text, span.label_, span._.mg_antecedent, sep="\t")
print(doc._.mg_rewritten)
