from django.urls import include, path

from referees.display import call_desk, desk
from referees.views import advances, assignments, availability, board, career, companion, corps, oversight, past, player

in_league = [
    path("referees/", corps.corps, name="corps"),
    path("referees/<int:pk>/", career.career, name="career"),
    path("referees/<int:pk>/past/", past.past_referee, name="past_referee"),
    path("referees/<int:pk>/manage/", career.manage, name="manage_referee"),
    path("referees/<int:pk>/advance/", advances.advance, name="advance"),
    path("referees/<int:pk>/availability/", availability.availability, name="availability"),
    path("referees/<int:pk>/player/", player.player, name="referee_player"),
    path("referees/<int:pk>/matches/", player.matches, name="referee_matches"),
    path("referees/<int:pk>/matches/<int:fixture>/accept/", player.accept, name="accept_match"),
    path("referees/<int:pk>/losses/<int:latest>/note/", player.note_losses, name="note_losses"),
    path("rounds/<int:pk>/board/", board.board, name="board"),
    path("rounds/<int:pk>/board/proposal/", board.proposal, name="proposal"),
    path("rounds/<int:pk>/board/aims/", board.aims, name="aims"),
    path("matches/<int:pk>/referee/", assignments.assign, name="assign"),
    path("matches/<int:pk>/companion/", companion.companion, name="companion"),
    path("departures/<int:pk>/dismiss/", assignments.dismiss_departure, name="dismiss_departure"),
]

urlpatterns = [
    path("referees/", oversight.oversight, name="oversight"),
    path("rules/referees/", desk.rules_page, name="referee_rules"),
    path("rules/referee-match/", desk.match_page, name="desk_referee_match"),
    path("rules/referee-skills/", desk.skills_page, name="desk_referee_skills"),
    path("rules/replacement/", call_desk.replacement_page, name="desk_replacement"),
    path("rules/foul/", call_desk.foul_page, name="desk_foul"),
    path("rules/argue/", call_desk.argue_page, name="desk_argue"),
    path("leagues/<slug:slug>/", include(in_league)),
]
