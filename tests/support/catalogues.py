"""The message catalogues, as their sources have them."""

from babel.messages.pofile import read_po

from rig.servers import ROOT


def read_catalogue(path):
    with path.open("rb") as source:
        return {(message.context, message.id): message for message in read_po(source) if message.id}


def french(root=ROOT):
    return read_catalogue(root / "locale/fr/LC_MESSAGES/django.po")


def vocabulary(game, language):
    return read_catalogue(ROOT / f"locale/games/{language}_{game.title()}/LC_MESSAGES/django.po")


def texts(one_or_plural):
    return [one_or_plural] if isinstance(one_or_plural, str) else list(one_or_plural)
