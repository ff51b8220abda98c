from django.urls import include, path

from duels.display import desk
from duels.views import bout, fighters, past

in_league = [
    path("fighters/", fighters.fighter_list, name="fighters"),
    path("fighters/new/", fighters.new_fighter, name="new_fighter"),
    path("fighters/<int:pk>/", fighters.fighter_page, name="fighter"),
    path("fighters/<int:pk>/sheet/", fighters.edit_fighter, name="edit_fighter"),
    path("fighters/<int:pk>/past/", past.past_fighter, name="past_fighter"),
    path("matches/<int:pk>/bout/", bout.bout_sheet, name="bout"),
]
urlpatterns = [
    path("leagues/<slug:slug>/", include(in_league)),
    path("rules/oeil-noir/", desk.oeil_noir_page, name="oeil_noir_rules"),
    path("rules/martial-arts/", desk.martial_page, name="martial_rules"),
    path("rules/critical-hit/", desk.critical_hit_page, name="desk_critical_hit"),
    path("rules/ease-check/", desk.ease_check_page, name="desk_ease_check"),
]
