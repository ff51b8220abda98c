from django import forms, template

from teams.display.offers import cap_words
from teams.terms import CATEGORIES

register = template.Library()
register.filter(cap_words)

EMPTY_LINES = 2


@register.filter
def category_name(category: str) -> str:
    return str(CATEGORIES[category])


@register.simple_tag
def skill_lines(fields: list[forms.BoundField]) -> dict[str, list[tuple[forms.BoundField, forms.BoundField]]]:
    """Pair each skill with its value. The lines in use are shown, with a few empty ones, and the rest are spare."""
    lines = list(zip(fields[::2], fields[1::2], strict=True))
    used = (number for number, line in enumerate(lines, 1) if any(field.value() or field.errors for field in line))
    shown = max(used, default=0) + EMPTY_LINES
    return {"shown": lines[:shown], "spare": lines[shown:]}
