"""Invitations from a room's members to their friends."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, throttle
from accounts.models import Block, User
from accounts.refusals import Refused
from games.lobby import door
from games.models import Invite, Member, Room
from games.play import outages, push

LIFETIME = timedelta(minutes=30)


def send(room: Room, sender: User, recipient: User) -> None:
    """Refuses an invite that could not be used."""
    if room.closed or not door.members_of(room).filter(user=sender).exists():
        raise Refused(_("You are not in this room."))
    if friends.relation(sender, recipient) != "friend":
        raise Refused(_("Invites go to friends only."))
    if door.members_of(room).filter(user=recipient).exists():
        raise Refused(_("%(name)s is already in this room.") % {"name": recipient})
    by_host, removal = sender.pk == room.host_id, room.members.filter(user=recipient, kicked=True).first()
    if removal and (removal.removal_note or not by_host or door.keeper_of(room) not in (None, sender)):
        raise Refused(_("%(name)s was removed from this room.") % {"name": recipient})
    if door.is_full(room) and not door.is_regular(room, recipient.pk):
        raise Refused(_("This room is full."))
    if room.locked and not by_host:
        raise Refused(_("The room is locked, so only the host can invite."))
    if door.is_blocked_from(room, recipient.pk):
        raise Refused(_("%(name)s cannot be invited to this room just now.") % {"name": recipient})
    throttle.spend("invite", f"user {sender.pk}")
    if removal:
        removal.delete()  # the host has had second thoughts
    invite, _made = Invite.objects.get_or_create({"sender": sender}, room=room, recipient=recipient)
    # The host's invite opens more doors, so a member's only renews it.
    kept_sender = invite.sender_id if invite.sender_id == room.host_id else sender.pk
    Invite.objects.filter(pk=invite.pk).update(sender=kept_sender, sent_at=timezone.now())
    push.notify([recipient.pk])


def open_to(user: User) -> QuerySet[Invite]:
    usable = Q(room__locked=False) | Q(sender=F("room__host"))
    blockers = Block.objects.filter(blocked=user).values("blocker")
    barred = Exists(Member.objects.filter(room=OuterRef("room"), user__in=blockers, kicked=False))
    received = Invite.objects.filter(usable, ~barred, recipient=user, room__closed=False)
    return received.select_related("room", "sender").order_by("-sent_at")


def expire() -> None:
    for invite in Invite.objects.filter(sent_at__lt=outages.ago(LIFETIME)).select_related("room"):
        dismiss(invite.room, invite.recipient_id)


def dismiss(room: Room, user_id: int) -> None:
    if Invite.objects.filter(room=room, recipient=user_id).delete()[0]:
        push.notify([user_id])


def withdraw_between(one: User, other: User) -> None:
    pair = [one.pk, other.pk]
    if Invite.objects.filter(sender__in=pair, recipient__in=pair).delete()[0]:
        push.notify(pair)
