"""Who is in a league, and how they get in."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from leagues import limits, officials
from leagues.access import Actor, require
from leagues.errors import Refused, within_limit
from leagues.journal import kinds
from leagues.journal.recording import record, record_change
from leagues.journal.values import as_json
from leagues.models import Competitor, Entrant, Invitation, League, Member, Role, Side
from leagues.services.competitors import pass_on
from leagues.services.invitations import revoke_all
from leagues.services.writing import is_taken, require_new_name, writing

KEEP_THEIR_COACH = (Side, Entrant)  # When their team changes hands.


def invite(actor: Actor, role: Role, member: Member | None = None) -> Invitation:
    """A new link, or the one that already exists for all coaches or for this member."""
    require(actor.runs(member.league_id if member else actor.league.pk))
    with writing(actor.league):
        if member and member.user_id:
            raise Refused(_("%(name)s already has an account.") % {"name": member})
        invitations = actor.league.invitations
        if role == Role.COACH and (existing := invitations.filter(role=role, member=member).first()):
            return existing
        within_limit(invitations.count(), limits.OPEN_INVITATIONS, _("open invitations"))
        record(actor, kinds.INVITATION_MADE, actor.league, new=_terms(role, member))
        return invitations.create(role=role, member=member, author=actor.account)


def revoke(actor: Actor, invitation: Invitation) -> None:
    require(actor.runs(invitation.league_id))
    with writing(actor.league):
        if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            record(actor, kinds.INVITATION_REVOKED, actor.league, old=_terms(invitation.role, invitation.member))


def _terms(role: str, member: Member | None) -> dict[str, object]:
    """What the journal tells of a link. Its token is a secret."""
    return {"role": role} | ({"invited": member} if member else {})


def changes_anything(invitation: Invitation, member: Member) -> bool:
    """For someone who is in the league already, a link gives a coach's place or makes a commissioner, and no more."""
    promotes = invitation.role == Role.COMMISSIONER and member.role != Role.COMMISSIONER
    return promotes or invitation.member_id is not None


def join(user: User, invitation: Invitation) -> Member:
    league = invitation.league
    with writing(league):
        member = league.members.filter(user=user).first()
        if member and not changes_anything(invitation, member):
            return member
        if not Invitation.objects.filter(pk=invitation.pk).exists():
            raise Refused(_("This invitation has been used or revoked. Ask the commissioner for a new link."))
        old = {"role": member.role} if member else {}
        new = as_json(league, {"invited_by": invitation.author, "place_of": invitation.member})
        if invitation.member:
            member = _take_over(user, member, invitation.member)
        elif member is None:
            member = _admit(user, league, Role(invitation.role))
        else:
            _set_role(member, Role.COMMISSIONER)
        if invitation.single_use:
            Invitation.objects.filter(pk=invitation.pk).delete()
        new = {"role": member.role} | {name: value for name, value in new.items() if value}
        kind = kinds.ROLE_CHANGED if old and not invitation.member_id else kinds.MEMBER_JOINED
        record(Actor(league, user, member), kind, member, old=old if kind == kinds.ROLE_CHANGED else {}, new=new)
        return member


def _admit(user: User, league: League, role: Role) -> Member:
    if role != Role.AUDITOR and (place := league.members.filter(former_user=user).first()):
        return _seat(user, place, role)
    _require_room(league)
    return league.members.create(user=user, name=user.username, role=role)


def _seat(user: User, place: Member, role: Role) -> Member:
    place.user, place.former_user, place.role = user, None, role
    place.save(update_fields=["user", "former_user", "role"])
    place.invitations.all().delete()
    return place


def why_not_for(member: Member, place: Member) -> str:
    """Say why a member cannot use the link to a coach's place, if he cannot."""
    return "" if member.role == Role.COACH else _("This link is for %(name)s. Send it to that coach.") % {"name": place}


def _take_over(user: User, member: Member | None, place: Member) -> Member:
    """A place that was another account's keeps its name and its past. Only its teams change hands."""
    actor = Actor(place.league, user, member)
    if member and (words := why_not_for(member, place)):
        raise Refused(words)
    if place.former_user_id not in (None, user.pk):
        member = member or _admit(user, place.league, Role.COACH)
        for competitor in place.competitors.all():
            pass_on(actor, competitor, member)
        vacate(actor, place)
        return member
    if member is None:
        return _seat(user, place, Role.COACH)
    for competitor in place.competitors.all():
        record(actor, kinds.COACH_CHANGED, competitor, new={"coach": member})
    place.competitors.update(coach=member)
    officials.coach_changed(actor, member)
    for model in KEEP_THEIR_COACH:
        model.objects.filter(former_coach=place).update(former_coach=member)
    place.delete()
    return member


def namesake(member: Member) -> Member | None:
    """A coach without an account who has this member's name, and so may be the same person."""
    places = member.league.members.filter(user=None)
    return next((place for place in places if is_taken(place.name, [member.name])), None)


def who_have_coached(league: League) -> QuerySet[Member]:
    """Find the members who have a team, or whom a past match or season names. They are never deleted."""
    past = (Exists(model.objects.filter(former_coach=OuterRef("pk"))) for model in KEEP_THEIR_COACH)
    return league.members.filter(Q(Exists(Competitor.objects.filter(coach=OuterRef("pk"))), *past, _connector=Q.OR))


def add_coach(actor: Actor, name: str) -> Member:
    """A coach without an account, for whom the commissioners act."""
    require(actor.commissions)
    with writing(actor.league):
        _require_room(actor.league)
        require_new_name(name, actor.league.members.values_list("name", flat=True))
        member = actor.league.members.create(name=name)
        record(actor, kinds.MEMBER_ADDED, member)
        return member


def rename(actor: Actor, member: Member, name: str) -> None:
    require(actor.runs(member.league_id))
    with writing(actor.league):
        require_new_name(name, actor.league.members.exclude(pk=member.pk).values_list("name", flat=True))
        if Member.objects.filter(pk=member.pk).exclude(name=name).update(name=name):
            record(actor, kinds.MEMBER_RENAMED, member)  # With neither name: an erased account must leave none.


def change_role(actor: Actor, member: Member, role: Role) -> bool:
    """Any new role but commissioner takes something away, and so revokes the league's links. Returns whether it did."""
    require(actor.runs(member.league_id))
    with writing(actor.league):
        loses_access = role != Role.COMMISSIONER and _with_account(member).exclude(role=role).exists()
        former = Member.objects.filter(pk=member.pk).values_list("role", flat=True).first()
        _set_role(member, role)
        if role == Role.AUDITOR:
            officials.member_leaving(actor, member)
        record_change(actor, kinds.ROLE_CHANGED, member, {"role": former}, {"role": role})
        if loses_access:
            revoke_all(actor.league, actor.account)
        return loses_access


def remove(actor: Actor, member: Member) -> bool:
    """Take a person's access away. A coach's teams and past matches stay, under a coach without an account.

    Removing someone who has an account revokes the league's links. Returns whether it did.
    """
    require(actor.runs(member.league_id))
    with writing(actor.league):
        _require_another_commissioner(member)
        loses_access = _with_account(member).exists()
        record(actor, kinds.MEMBER_REMOVED, member, old={"role": member.role})
        vacate(actor, member)
        if loses_access:
            revoke_all(actor.league, actor.account)
        return loses_access


def _with_account(member: Member) -> QuerySet[Member]:
    """The member's row as it is now, unless it has no account."""
    return Member.objects.filter(pk=member.pk).exclude(user=None)


def vacate(actor: Actor, member: Member) -> None:
    """The place stays only if a team or a past match needs it. The caller holds the lock."""
    officials.member_leaving(actor, member)
    if who_have_coached(member.league).filter(pk=member.pk).exists():
        _with_account(member).update(former_user=F("user"), user=None, role=Role.COACH)
    else:
        member.delete()


def _set_role(member: Member, role: Role) -> None:
    if role != Role.COMMISSIONER:
        _require_another_commissioner(member)
    if role != Role.COACH and member.user_id is None:
        raise Refused(_("%(name)s has no account, and can only be a coach.") % {"name": member})
    if role == Role.AUDITOR and member.competitors.exists():
        raise Refused(_("%(name)s has a team in this league, and so cannot be an auditor.") % {"name": member})
    member.role = role
    Member.objects.filter(pk=member.pk).exclude(role=role).update(role=role)


def _require_another_commissioner(member: Member) -> None:
    if not member.league.members.filter(role=Role.COMMISSIONER).exclude(pk=member.pk).exists():
        raise Refused(_("A league needs a commissioner. Name another one first."))


def _require_room(league: League) -> None:
    within_limit(league.members.count(), limits.MEMBERS, _("people in a league"))
