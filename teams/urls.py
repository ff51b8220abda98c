from django.urls import include, path

from teams import desk
from teams.views import pad, teams

in_league = [
    path("teams/", teams.teams, name="teams"),
    path("teams/new/", teams.new_team, name="new_team"),
    path("teams/<int:pk>/", teams.team, name="team"),
    path("teams/<int:pk>/names/", teams.team_names, name="team_names"),
    path("players/<int:pk>/", teams.player, name="player"),
    path("matches/<int:pk>/report/add/", pad.menu, name="pad"),
    path("matches/<int:pk>/report/add/<slug:act>/", pad.tap, name="tap"),
    path("matches/<int:pk>/report/events/<int:event_pk>/remove/", pad.remove, name="remove_event"),
    path("matches/<int:pk>/report/events/<int:event_pk>/injury/", pad.injury, name="injury"),
]

urlpatterns = [
    path("rules/casualty/", desk.casualty_page, name="desk_casualty"),
    path("leagues/<slug:slug>/", include(in_league)),
]
