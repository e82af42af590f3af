"""Expected spans written inline: "Les [[étudiants]] de mon voisin"."""

import re


def unmarked(text):
    return re.sub(r"\[\[(.+?)\]\]", r"\1", text, flags=re.DOTALL)


def marked(doc, key="mg"):
    text = doc.text
    for span in reversed(list(doc.spans[key])):
        text = f"{text[: span.start_char]}[[{span.text}]]{text[span.end_char :]}"
    return text
