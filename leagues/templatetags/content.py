from django import template

from leagues.forms.content import ticked_words

register = template.Library()
register.filter(ticked_words)
