from django.conf import settings
from django.http import HttpRequest

from accounts.adapter import StrictAdapter
from leagues.models import FounderInvitation, Invitation

INVITATION_KEY = "invitation"


def opened_invitation(request: HttpRequest) -> Invitation | FounderInvitation | None:
    """The link that this visitor opened last, if it still works."""
    if token := request.session.get(INVITATION_KEY):
        return Invitation.objects.filter(token=token).first() or FounderInvitation.objects.filter(token=token).first()
    return None


def may_sign_up(request: HttpRequest) -> bool:
    return settings.OPEN_SIGNUP or opened_invitation(request) is not None


class Adapter(StrictAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        invitation = opened_invitation(request)
        return invitation.get_absolute_url() if invitation else str(super().get_signup_redirect_url(request))

    def add_message(self, request: HttpRequest, level: int, template: str, *args: object, **kwargs: object) -> None:
        """The header already shows who is signed in."""
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **kwargs)
