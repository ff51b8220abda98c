"""A fighter may be anyone. Only the rules pages speak of a generic "he"."""

import ast
import re

import pytest
from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

from rig.servers import ROOT
from tests.support.catalogues import french, texts, vocabulary

GENDERED = {
    "en": re.compile(r"\b(he|him|his|himself|she|her)\b", re.IGNORECASE),
    "fr": re.compile(
        r"\b(ils?|elle) (est|a|était|perd|reste|rampe|peut|doit|passe|occupe|pourra|reçoit|n’a|n’est|ne peut)\b"
        r"|\b(est mort|mort le|acculé|étourdi|attrapé|désarmé|évanoui|tué|tenu|conscient|convalescent|gaucher)\b",
        re.IGNORECASE,
    ),
}
NOT_OF_A_FIGHTER = {
    "It is fixed once a fighter has entered.",
    "The bout stands as it was fought, and what it cost adds to the earlier wounds.",
    "4 on a D6: it is useless for 4 weeks",
    "The D100. If it is missing, it gets rolled.",
}


def literals():
    for path in (ROOT / "duels").rglob("*.py"):
        yield from (node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant))
    for path in (
        template for template in (ROOT / "templates/duels").rglob("*.html") if template.parent.name != "rules"
    ):
        yield from re.findall(r"u'(.*?)'", templatize(path.read_text()))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_message_of_the_duels_gives_a_fighter_a_sex(language):
    used = set(literals()) - NOT_OF_A_FIGHTER
    with (ROOT / "locale/fr/LC_MESSAGES/django.po").open("rb") as source:
        forms = [
            (message.id, message.string) if message.pluralizable else ([message.id], [message.string])
            for message in read_po(source)
            if message.id
        ]
    told = [
        words
        for english, translated in forms
        if english[0] in used
        for words in (translated if language == "fr" else english)
    ]
    assert {"en": "Change the sheet", "fr": "Modifier sa fiche"}[language] in told
    for key, message in vocabulary("duels", language).items():
        before = set(GENDERED[language].findall(str(key[1] if language == "en" else french()[key].string)))
        told += [words for words in texts(message.string) if set(GENDERED[language].findall(words)) - before]
    assert [words for words in told if GENDERED[language].search(words)] == []
