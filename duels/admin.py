from django.contrib import admin

from duels.models import Fighter
from ledger.admin import ReadOnlyAdmin

admin.site.register(Fighter, ReadOnlyAdmin)
