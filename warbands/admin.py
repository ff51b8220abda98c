from django.contrib import admin

from ledger.admin import ReadOnlyAdmin
from warbands.models import Warband, Warrior

admin.site.register([Warband, Warrior], ReadOnlyAdmin)
