from django.contrib import admin

from ledger.admin import ReadOnlyAdmin
from referees.models import Referee

admin.site.register(Referee, ReadOnlyAdmin, list_display=["name", "league", "xp", "struck_off", "dead"])
