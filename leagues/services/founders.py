"""Who may found leagues. A site admin decides."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from leagues import limits
from leagues.access import require
from leagues.errors import Refused, within_limit
from leagues.models import FounderInvitation
from leagues.services.invitations import revoke_for_founders


def allow(admin: User, user: User) -> None:
    require(admin.is_superuser)
    User.objects.filter(pk=user.pk).update(is_founder=True)


@transaction.atomic
def withdraw(admin: User, user: User) -> None:
    """The leagues that the account runs stay its own. Open links go, since one could give the right back."""
    require(admin.is_superuser)
    revoke_for_founders()
    User.objects.filter(pk=user.pk).update(is_founder=False)


def invite(admin: User) -> FounderInvitation:
    require(admin.is_superuser)
    within_limit(FounderInvitation.objects.count(), limits.OPEN_INVITATIONS, _("open invitations"))
    return FounderInvitation.objects.create(author=admin)


def revoke(admin: User, invitation: FounderInvitation) -> None:
    require(admin.is_superuser)
    invitation.delete()


@transaction.atomic
def accept(user: User, invitation: FounderInvitation) -> None:
    """Someone who has the right already does not use the link up."""
    if user.is_superuser or user.is_founder:
        return
    deleted, _by_model = FounderInvitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Refused(_("This invitation has been used or revoked. Ask the site’s admin for a new link."))
    User.objects.filter(pk=user.pk).update(is_founder=True)
