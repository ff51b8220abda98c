"""Shields and round portraits, made from initials, a colour and a marking.

A competitor's follow from its id, so they cost no query and outlast a change of name. The numbers of colours and of
markings have no common factor: ids that follow each other differ in both, and a pair comes back only every `LOOKS` ids.
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from leagues.models import Competitor, Entrant, Side

COLOURS = 11  # As many as site.css has.
SHIELD, ROUND = "M3 3h34v18c0 9-8 15-17 18C11 36 3 30 3 21z", "M20 1a19 19 0 1 0 .01 0z"
# Whatever is light keeps clear of the initials.
MARKINGS = (
    "",
    '<path class="light" d="M3 6h34v4H3z"/>',
    '<path class="dark" d="M20 3h17v18c0 9-8 15-17 18z"/>',
    '<path class="light" d="m20 27 9 5-3 2.5-6-3.5-6 3.5-3-2.5z"/>',
    '<path class="light" d="M8 5.5h5v5H8zm9.5 0h5v5h-5zm9.5 0h5v5h-5z"/>',
)
LOOKS = COLOURS * len(MARKINGS)


class Look(NamedTuple):
    colour: int
    marking: int = 0


def look_of(bearer: object) -> Look:
    """A league, a person or a referee has a plain colour that follows from the name."""
    if isinstance(bearer, Side | Entrant):
        pk = bearer.competitor_id
    elif isinstance(bearer, Competitor):
        pk = bearer.pk
    else:
        return Look(zlib.crc32(str(bearer).encode()) % COLOURS)
    return Look(pk % COLOURS, pk % len(MARKINGS))


@lru_cache(maxsize=5000)
def drawing(name: str, look: Look, shape: str = "shield") -> SafeString:
    """Draw a crest as SVG elements, in a square of 40 units."""
    words = re.findall(r"(?:\b[dl][’'](?=\w))?([^\W_][\w’']*)", name, re.IGNORECASE)
    initials = "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()
    outline, marking, baseline = (SHIELD, MARKINGS[look.marking], 24) if shape == "shield" else (ROUND, "", 25)
    return format_html('<path d="{}"/>{}<text x="20" y="{}">{}</text>', outline, mark_safe(marking), baseline, initials)


@lru_cache(maxsize=5000)
def picture(name: str, look: Look, shape: str) -> SafeString:
    svg = '<svg class="crest colour-{}" viewBox="0 0 40 40" aria-hidden="true">{}</svg>'
    return format_html(svg, look.colour, drawing(name, look, shape))
