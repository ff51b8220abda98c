"""Tags for what differs between the readers of a cached page. See `leagues.reader_parts`."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from leagues import reader_parts
from leagues.models import Competitor

register = template.Library()


@register.simple_block_tag(takes_context=True)
def only(
    context: template.RequestContext,
    content: str,
    condition: str,
    of: Competitor | list[Competitor] | int | None = None,
) -> SafeString:
    """`{% only "commissions" %}…{% endonly %}` shows its content to some readers.

    The condition is "signed_in", a property of `Actor`, or "coaches" or "manages" with a competitor, a list of them
    or a member's id. Any may follow "not ".
    """
    named = of if isinstance(of, list) else [of] if of else []
    coaches = [row if isinstance(row, int) else row.coach_id for row in named]
    return mark_safe(reader_parts.only(context.request, content, condition, coaches))


@register.simple_tag(takes_context=True)
def reader(context: template.RequestContext, name: str) -> SafeString:
    """`{% reader "name" %}` prints one of `reader_parts.parts`."""
    return mark_safe(reader_parts.part(context.request, name))
