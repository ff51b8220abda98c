from django.contrib import admin

from ledger.admin import ReadOnlyAdmin
from teams.models import Player, Team

admin.site.register([Team, Player], ReadOnlyAdmin)
