"""The shared pages' French, once “équipe” has become “bande”."""

import re

from babel.messages.pofile import read_po
from django.utils import translation

from leagues.utils.language import speaking
from rig.servers import ROOT
from warbands.plugin import GAME


def test_no_word_that_suited_a_vowel_is_left_before_bande():
    with (ROOT / "locale/fr/LC_MESSAGES/django.po").open("rb") as source:
        english = [message.id for message in read_po(source) if message.id and not message.pluralizable]
    with translation.override("fr"), speaking(GAME.vocabulary):
        told = list(map(translation.gettext, english))
    assert any("Vous inscrivez sa bande" in sentence for sentence in told)
    assert [
        sentence for sentence in told if re.search(r"\b([smt]on |[ld]’|qu’)bandes?\b", sentence, re.IGNORECASE)
    ] == []
