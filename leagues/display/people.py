"""The accounts that have acted in a league, under both of their names."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from leagues.models import Member


@dataclass(frozen=True)
class Person:
    account: User
    member: Member | None

    @property
    def league_name(self) -> str:
        return self.member.name if self.member else ""

    def __str__(self) -> str:
        """Two members may share a name, and one's name may be another's username."""
        names = {"name": self.league_name, "account": self.account}
        if self.member is None:
            return _("%(account)s (not a member)") % names
        return (
            self.league_name if self.league_name == str(self.account) else _("%(name)s (account: %(account)s)") % names
        )


def people_of(members: Iterable[Member], others: Iterable[int | None] = ()) -> dict[int, Person]:
    """Name the members' accounts, present or former, and some others."""
    members = list(members)
    found = {member.former_user.pk: Person(member.former_user, member) for member in members if member.former_user}
    found |= {member.user.pk: Person(member.user, member) for member in members if member.user}
    strangers = User.objects.filter(pk__in=set(filter(None, others)) - found.keys())
    return found | {account.pk: Person(account, None) for account in strangers}
