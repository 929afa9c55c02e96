"""How games follow what happens to accounts, and to templates."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.core.exceptions import ValidationError
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.autoreload import file_changed

from accounts.guests import guest_of
from accounts.models import User
from accounts.signals import account_closing, nickname_changed, nickname_wanted
from games.lobby import door, guests, kept, merging, moderation, seat_claims
from games.models import Grade, HostSettings, Invite, Match, SharedDeal, Standing, StopReason
from games.play import ending, push
from games.present import fragments


@receiver(user_logged_in)
def adopt_guest_games(request: HttpRequest, user: User, **signal: Any) -> None:
    if (guest := guest_of(request)) and guest != user:
        merging.into_account(guest, user)


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        # Now, and not after this signal, so that the sockets find the session gone.
        request.session.flush()
        push.recheck(push.user_group(user.pk))


@receiver(post_save, sender=User)
def close_sockets_of_old_password(instance: User, created: bool, update_fields: Any, **signal: Any) -> None:
    """Whichever page or command set it. A socket whose session still holds stays open."""
    if not created and (update_fields is None or "password" in update_fields):
        push.recheck(push.user_group(instance.pk))


@receiver(account_closing)
def forget_player(user: User, **signal: Any) -> None:
    moderation.withdraw(user)
    kept.leave_all(user)
    SharedDeal.objects.filter(seat__user=user).delete()
    seat_claims.drop_all_of(user)
    for match in Match.objects.of(user.pk).unfinished().alone():
        ending.stop(match.pk, StopReason.RESIGNED)
    HostSettings.objects.filter(user=user).delete()
    Grade.objects.filter(seat__user=user).delete()
    Standing.objects.filter(user=user).delete()
    Invite.objects.filter(sender=user).delete()
    Invite.objects.filter(recipient=user).delete()


@receiver(nickname_wanted)
def refuse_a_room_mates_name(user: User, nickname: str, **signal: Any) -> None:
    try:
        for room in guests.rooms_of(user):
            door.require_free_name(room, user, nickname)
    except door.NameTaken as taken:
        raise ValidationError(str(taken)) from None


@receiver(nickname_changed)
def redraw_tables(user: User, **signal: Any) -> None:
    for match in Match.objects.of(user.pk).unfinished():
        ending.redraw(match.pk)


@receiver(file_changed)
def draw_afresh(**signal: Any) -> None:
    """So that edits to a table's templates show under `runserver`."""
    fragments.clear_caches()
