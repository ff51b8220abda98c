from django.urls import include, path

from shootout.display import desk
from shootout.views import agreement, paper, records, screen

in_league = [
    path("shootouts/", records.shootouts, name="shootouts"),
    path("matches/<int:pk>/shootout/", screen.shootout, name="shootout"),
    path("matches/<int:pk>/shootout/agreement/", agreement.agreement, name="shootout_agreement"),
    path("matches/<int:pk>/shootout/print/", paper.print_shootout, name="print_shootout"),
]

urlpatterns = [
    path("rules/shootouts/", desk.rules_page, name="shootout_rules"),
    path("rules/shootout/", desk.desk, name="desk_shootout"),
    path("leagues/<slug:slug>/", include(in_league)),
]
