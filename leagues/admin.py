from django.contrib import admin

from leagues.models import Fixture, League, Member, Revision, Settlement
from ledger.admin import ReadOnlyAdmin

admin.site.register([League, Member, Fixture, Revision, Settlement], ReadOnlyAdmin)
