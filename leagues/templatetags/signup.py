from django import template

from leagues.signup import may_sign_up

register = template.Library()
register.filter(may_sign_up)
