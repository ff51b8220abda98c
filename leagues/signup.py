from django.conf import settings
from django.http import HttpRequest

from accounts.adapter import StrictAdapter
from leagues.models import Invitation

INVITATION_KEY = "invitation"


class Adapter(StrictAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """A site closed to sign-ups still admits whoever has opened a live invitation."""
        return settings.OPEN_SIGNUP or Invitation.objects.filter(token=request.session.get(INVITATION_KEY, "")).exists()

    def add_message(self, request: HttpRequest, level: int, template: str, *args: object, **kwargs: object) -> None:
        """The header already shows who is signed in."""
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *args, **kwargs)
