from django.urls import include, path

from news.views import calendars, mail

in_league = [
    path("calendars/", calendars.addresses, name="calendars"),
    path("calendar.ics", calendars.feed, name="league_calendar"),
    path("teams/<int:team>/calendar.ics", calendars.feed, name="team_calendar"),
    path("referees/<int:referee>/calendar.ics", calendars.feed, name="referee_calendar"),
]

urlpatterns = [
    path("accounts/mail/", mail.choices, name="mail"),
    path("accounts/mail/confirm/<slug:code>/", mail.confirm_address, name="confirm_address"),
    path("accounts/mail/stop/<slug:code>/", mail.stop_mail, name="stop_mail"),
    path("leagues/<slug:slug>/", include(in_league)),
]
