from django import template

from leagues.views.signup import may_sign_up

register = template.Library()
register.filter(may_sign_up)
