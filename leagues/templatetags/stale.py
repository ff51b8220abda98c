from django import template
from django.utils.safestring import SafeString

from leagues.forms import stale

register = template.Library()


@register.simple_tag
def shown_input(**values: object) -> SafeString:
    """`{% shown_input name=member.name %}`, in a form that is written out by hand and guarded by its view."""
    return stale.shown_input(values)
