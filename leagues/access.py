"""Who is asking, and what they may do in a league."""

from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied

from accounts.models import User
from leagues.models import Competitor, Fixture, League, Member, Role


@dataclass(frozen=True)
class Actor:
    """A person, or an anonymous visitor, in one league. Services check it, so pages and API cannot disagree."""

    league: League
    user: User | None
    member: Member | None

    @classmethod
    def of(cls, user: User | None, league: League) -> "Actor":
        return cls(league, user, league.members.filter(user=user).first() if user else None)

    @property
    def account(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user

    @property
    def role(self) -> str | None:
        return self.member.role if self.member else None

    @property
    def administers(self) -> bool:
        return bool(self.user and self.user.is_superuser)

    @property
    def commissions(self) -> bool:
        return self.role == Role.COMMISSIONER or self.administers

    @property
    def audits(self) -> bool:
        return self.commissions or self.role == Role.AUDITOR

    @property
    def plays(self) -> bool:
        return self.commissions or self.role == Role.COACH

    @property
    def belongs(self) -> bool:
        return self.audits or self.plays

    @property
    def reads(self) -> bool:
        return self.league.is_public or self.belongs

    def coaches(self, competitor: Competitor) -> bool:
        return self.member is not None and competitor.coach_id == self.member.pk

    def has_side_in(self, fixture: Fixture) -> bool:
        """Whether he coaches one of its sides, or did when it was played."""
        coaches = {coach for side in fixture.seats for coach in (side.competitor.coach_id, side.former_coach_id)}
        return self.member is not None and self.member.pk in coaches

    def is_member(self, member_id: int | None) -> bool:
        """Whether this is that member, and he may act: an auditor changes nothing."""
        return self.member is not None and self.member.pk == member_id and self.plays

    def acts_for(self, member_id: int | None) -> bool:
        return self.commissions or self.is_member(member_id)

    def manages(self, competitor: Competitor) -> bool:
        return competitor.league_id == self.league.pk and (self.commissions or self.coaches(competitor))

    def reports_on(self, fixture: Fixture) -> bool:
        return any(map(self.manages, fixture.competitors))

    def may_draft(self, fixture: Fixture) -> bool:
        """Whether the report is open to this person's edits, as a draft or as a correction."""
        report = fixture.report
        return self.runs(fixture.league_id) if report.correcting else report.is_editable and self.reports_on(fixture)

    def runs(self, league_id: int) -> bool:
        return self.commissions and league_id == self.league.pk


def require(allowed: bool) -> None:
    if not allowed:
        raise PermissionDenied


class Need(StrEnum):
    """The property of `Actor` that a view asks for."""

    READ = "reads"
    MEMBER = "belongs"
    PLAY = "plays"
    AUDIT = "audits"
    COMMISSION = "commissions"
    ADMINISTER = "administers"
