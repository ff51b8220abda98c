from django.urls import include, path

from leagues.views import audit, conflicts, corrections, drafts, home, league, matches, people, seasons

in_league = [
    path("", league.overview, name="league"),
    path("settings/", league.league_settings, name="settings"),
    path("delete/", league.delete, name="delete_league"),
    path("audit/", audit.audit, name="audit"),
    path("people/", people.people, name="people"),
    path("people/<int:pk>/role/", people.change_role, name="change_role"),
    path("people/<int:pk>/remove/", people.remove, name="remove_member"),
    path("people/<int:pk>/hand-over/", people.hand_over, name="hand_over"),
    path("invitations/", people.invite, name="invite"),
    path("invitations/<int:pk>/revoke/", people.revoke, name="revoke"),
    path("table/", seasons.table, name="table"),
    path("fixtures/", seasons.fixtures, name="fixtures"),
    path("seasons/new/", seasons.draw, name="draw"),
    path("seasons/<int:pk>/undo/", seasons.undo_draw, name="undo_draw"),
    path("rounds/<int:pk>/deadline/", seasons.deadline, name="deadline"),
    path("matches/<int:pk>/", matches.match, name="match"),
    path("matches/<int:pk>/date/", matches.schedule, name="schedule"),
    path("matches/<int:pk>/report/", drafts.draft_page, name="draft"),
    path("matches/<int:pk>/confirm/", matches.confirm, name="confirm"),
    path("matches/<int:pk>/dispute/", matches.dispute, name="dispute"),
    path("matches/<int:pk>/take-back/", matches.take_back, name="take_back"),
    path("matches/<int:pk>/release/", matches.release, name="release"),
    path("matches/<int:pk>/retry/", matches.retry, name="retry"),
    path("matches/<int:pk>/revisions/<int:number>/", corrections.revision, name="revision"),
    path("matches/<int:pk>/correct/", corrections.begin, name="correct"),
    path("matches/<int:pk>/correction/", corrections.correction, name="correction"),
    path("matches/<int:pk>/correction/abandon/", corrections.abandon, name="abandon_correction"),
    path("matches/<int:pk>/void/", corrections.void, name="void"),
    path("conflicts/", conflicts.conflicts, name="conflicts"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/", home.rules_index, name="rules"),
    path("new-league/", league.new_league, name="new_league"),
    path("join/<slug:token>/", people.join, name="join"),
    path("m/<int:pk>/", matches.match_link, name="match_link"),
    path("leagues/<slug:slug>/", include(in_league)),
]
