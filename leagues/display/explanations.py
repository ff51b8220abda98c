"""A named thing, such as a skill, says what it does on one tap: its name is the button of an HTML popover.

Each mention is drawn with its popover, so it needs no request and no state. `gathered` then keeps one of each.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from leagues.utils.language import base_language

# Users' text is escaped, so it can hold neither a tag nor a quote.
_POPOVER = re.compile(r'<span popover class="explanation" id="term-\w+">.*?</button></span>', re.DOTALL)
_ID = re.compile(r'(id|popovertarget)="term-')


@dataclass(frozen=True)
class Explained:
    """All of it is plain text, in the reader's language."""

    name: str
    line: str
    note: str = ""  # Beside the name in the popover, such as a category.
    label: str = ""  # What the page shows, if that is more than the name: "Loner (4+)".
    style: str = ""  # A CSS class for the label.


def mention(thing: Explained) -> SafeString:
    """Draw a name that explains itself. With no line, it is only text."""
    return _mention(thing, base_language())


def mentions(things: Iterable[Explained]) -> SafeString:
    """Draw several, with commas."""
    language = base_language()
    listed = ",</span> <span>".join(_mention(thing, language) for thing in things)
    return mark_safe(listed and f'<span class="terms"><span>{listed}</span></span>')


@lru_cache(maxsize=2000)
def _mention(thing: Explained, language: str) -> SafeString:
    label = thing.label or thing.name
    if not thing.line:
        return format_html('<span class="{}">{}</span>', f"unexplained {thing.style}".strip(), label)
    return format_html(
        '<button type="button" class="{style}" popovertarget="term-{key}">{label}</button>'
        '<span popover class="explanation" id="term-{key}"><span><b>{name}</b> <small>{note}</small></span> '
        '<span>{line}</span><button type="button" popovertarget="term-{key}" aria-label="{close}">✕</button></span>',
        key=blake2s(repr((thing.name, thing.note, thing.line)).encode(), digest_size=5).hexdigest(),
        style=f"term {thing.style}".strip(),
        label=label,
        name=thing.name,
        note=thing.note,
        line=thing.line,
        close=gettext("Close"),
    )


def gathered(html: str, scope: str) -> SafeString:
    """Move the popovers to the end, one of each: inside a closed `<details>` or a label, one would not work.

    Their ids take the `scope`, so that a fragment which htmx swaps in shares none with the rest of its page.
    """
    if popovers := dict.fromkeys(_POPOVER.findall(html)):
        html = _ID.sub(rf'\1="{escape(scope)}-term-', _POPOVER.sub("", html) + "".join(popovers))
    return mark_safe(html)
