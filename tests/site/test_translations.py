"""French is as complete as English."""

import ast
import re
import shutil
import subprocess

import pytest
from babel.messages.pofile import read_po

from rig import servers

CATALOGUE = "locale/fr/LC_MESSAGES/django.po"
SAME_IN_BOTH = {
    "QR",
    "PR",
    "PR +",
    "PI +",
    "(D20)",
    "&nbsp;",
    "Whistlebook",
    "EN",
    "FR",
    "English (EN)",
    "Français (FR)",
    "(D13)",
}


def messages(root):
    with (root / CATALOGUE).open("rb") as source:
        return {(message.context, message.id): message for message in read_po(source) if message.id}


@pytest.mark.server
def test_the_catalogue_holds_exactly_the_strings_of_the_source(tmp_path):
    servers.need("xgettext")
    copy = tmp_path / "source"
    shutil.copytree(servers.ROOT, copy, ignore=shutil.ignore_patterns(".*", "tests", "docs", "*.po", "__pycache__"))
    env = servers.site_env(WHISTLEBOOK_DATA=tmp_path / "data")
    subprocess.run(
        ["whistlebook", "makemessages", "--locale", "fr"], cwd=copy, env=env, check=True, capture_output=True
    )
    assert messages(copy).keys() == messages(servers.ROOT).keys(), "Run `make messages`, then translate."


def test_every_string_is_translated_with_the_same_placeholders():
    for message in messages(servers.ROOT).values():
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        for english, french in pairs:
            assert french, english
            assert not message.fuzzy, english
            assert sorted(re.findall(r"%\(\w+\)s", french)) == sorted(re.findall(r"%\(\w+\)s", english))


def test_no_template_holds_words_that_escape_translation():
    loose = []
    for path in (servers.ROOT / "templates").rglob("*.html"):
        source = re.sub(
            r"{% (blocktranslate|block width|block calendar).*?end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}",
            "",
            path.read_text(),
            flags=re.S,
        )
        pieces = re.split(r"<[^>]*>", source) + re.findall(
            r'(?:aria-label|title|placeholder|data-label)="([^"]*)"', source
        )
        words = {piece.strip(" \n·") for piece in pieces if re.search(r"[^\W\d_]", piece)}
        loose += [(path.name, each) for each in words - SAME_IN_BOTH]
    assert loose == []


def test_no_string_hides_from_the_catalogue_inside_an_f_string():
    calls = [
        call
        for app in (each.parent.name for each in servers.ROOT.glob("*/__init__.py") if each.parent.name != "tests")
        for path in (servers.ROOT / app).rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text()))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "gettext")
    ]
    assert {(None, call.args[0].value) for call in calls} <= messages(servers.ROOT).keys()
