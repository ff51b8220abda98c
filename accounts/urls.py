from allauth.account import views as allauth
from django.urls import path, reverse_lazy

from accounts import views
from accounts.gates import public, signed_in

change_password = allauth.PasswordChangeView.as_view(success_url=reverse_lazy("profile"))

urlpatterns = [
    path("", views.profile, name="profile"),
    path("login/", public(allauth.login), name="account_login"),
    path("logout/", public(allauth.logout), name="account_logout"),
    path("signup/", public(allauth.signup), name="account_signup"),
    path("inactive/", public(allauth.account_inactive), name="account_inactive"),
    path("password/change/", signed_in(change_password), name="account_change_password"),
    path("password/set/", signed_in(allauth.password_set), name="account_set_password"),
    path("first-admin/<slug:token>/", views.first_admin, name="first_admin"),
    path("reset/", views.issue_reset_link, name="issue_reset_link"),
    path("reset/<slug:uidb64>/<slug:token>/", views.reset_password, name="reset_password"),
]
