from django.urls import include, path

from referees import desk
from referees.views import advances, assignments, availability, board, career, corps

in_league = [
    path("referees/", corps.corps, name="corps"),
    path("referees/<int:pk>/", career.career, name="career"),
    path("referees/<int:pk>/manage/", career.manage, name="manage_referee"),
    path("referees/<int:pk>/advance/", advances.advance, name="advance"),
    path("referees/<int:pk>/availability/", availability.availability, name="availability"),
    path("rounds/<int:pk>/board/", board.board, name="board"),
    path("rounds/<int:pk>/board/proposal/", board.proposal, name="proposal"),
    path("rounds/<int:pk>/board/aims/", board.aims, name="aims"),
    path("matches/<int:pk>/referee/", assignments.assign, name="assign"),
    path("departures/<int:pk>/dismiss/", assignments.dismiss_departure, name="dismiss_departure"),
]

urlpatterns = [
    path("rules/referees/", desk.rules_page, name="referee_rules"),
    path("rules/referee-match/", desk.match_page, name="desk_referee_match"),
    path("rules/referee-skills/", desk.skills_page, name="desk_referee_skills"),
    path("leagues/<slug:slug>/", include(in_league)),
]
