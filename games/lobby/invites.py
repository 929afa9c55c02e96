"""Invitations from a room's members to their friends."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, throttle
from accounts.models import User
from accounts.refusals import Refused
from games import outages, push
from games.models import Invite, Member, Room

LIFETIME = timedelta(minutes=30)


def send(room: Room, sender: User, recipient: User) -> None:
    if room.closed or not Member.objects.filter(room=room, user=sender, kicked=False).exists():
        raise Refused(_("You are not in this room."))
    if friends.relation(sender, recipient) != "friend":
        raise Refused(_("Invites go to friends only."))
    if removal := Member.objects.filter(room=room, user=recipient, kicked=True).first():
        if removal.removal_note or sender.pk != room.host_id:
            raise Refused(_("%(name)s was removed from this room.") % {"name": recipient})
        removal.delete()  # the host has had second thoughts
    throttle.spend("invite", f"user {sender.pk}")
    Invite.objects.update_or_create(
        {"sender": sender, "sent_at": timezone.now()}, room=room, recipient=recipient
    )
    push.announce_to([recipient.pk], "invited")


def open_to(user: User) -> QuerySet[Invite]:
    recent = Invite.objects.filter(recipient=user, room__closed=False)
    return recent.select_related("room", "sender").order_by("-sent_at")


def expire() -> None:
    for invite in Invite.objects.filter(sent_at__lt=outages.ago(LIFETIME)).select_related("room"):
        dismiss(invite.room, invite.recipient_id)


def dismiss(room: Room, user_id: int) -> None:
    if Invite.objects.filter(room=room, recipient=user_id).delete()[0]:
        push.announce_to([user_id], "invited")


def withdraw_between(one: User, other: User) -> None:
    pair = [one.pk, other.pk]
    if Invite.objects.filter(sender__in=pair, recipient__in=pair).delete()[0]:
        push.announce_to(pair, "invited")
