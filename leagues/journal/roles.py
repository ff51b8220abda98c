"""Who ran each league of the site, and when."""

from collections import defaultdict
from datetime import datetime

from accounts.models import User
from leagues.journal import kinds
from leagues.journal.values import ACCOUNT
from leagues.models import JournalRow, Member, Role


class Commissioners:
    """A site admin runs every league. The journal does not say since when, so he is taken always to have."""

    def __init__(self) -> None:
        self.admins = set(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
        self.present = set(Member.objects.filter(role=Role.COMMISSIONER).values_list("league", "user"))
        self.changes: dict[tuple[int, int], list[tuple[datetime, bool]]] = defaultdict(list)
        rows = JournalRow.objects.filter(subject_type="member", kind__in=[kinds.ROLE_CHANGED, kinds.MEMBER_REMOVED])
        for league, at, member, old in rows.order_by("at", "id").values_list("league", "at", "subject", "old"):
            self.changes[league, member[ACCOUNT]].append((at, old.get("role") == Role.COMMISSIONER))

    @property
    def accounts(self) -> set[int]:
        """Give every account that has run a league at some time."""
        former = {key for key, changes in self.changes.items() if any(was for _at, was in changes)}
        return self.admins | {account for _league, account in self.present | former if account}

    def had(self, league: int, account: int, moment: datetime) -> bool:
        later = (was for at, was in self.changes.get((league, account), ()) if at > moment)
        return account in self.admins or next(later, (league, account) in self.present)
