"""What a host does with the seats: their order, the bench, CPUs and hints."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.catalog import GAMES
from games.lobby import lineup, rooms
from games.lobby.door import members_of
from games.models import Room
from games.play import push


def arrange(room: Room, host: User | None, by_hand: bool) -> None:
    with rooms.setting_up(room, host):
        room.plan.lineup = lineup.next_game(room).user_ids if by_hand else []


def move(room: Room, host: User | None, seat: int, step: int) -> None:
    """Changes places with a neighbour. The table is round, so the first seat is next to the last."""
    with rooms.setting_up(room, host):
        order = lineup.next_game(room).user_ids
        if seat >= len(order):
            raise Refused(_("There is no such seat."))
        other = (seat + step) % len(order)
        order[seat], order[other] = order[other], order[seat]
        room.plan.lineup = order


def seat_everyone(room: Room, host: User | None) -> None:
    with rooms.setting_up(room, host):
        room.plan.seats_follow = True


def sit_out(room: Room, asker: User | None, user_id: int) -> None:
    """Gives a seat to the first who is waiting. Where seats follow the people, it lasts until `deal_in`.

    People may do either for themselves, and the host for anyone.
    """
    with rooms.changing_people(room, None if asker and asker.pk == user_id else asker):
        member = members_of(room).filter(user=user_id)
        if room.plan.seats_follow:
            if not members_of(room).filter(sitting_out=False).exclude(user=user_id).exists():
                raise Refused(_("Someone has to play."))
            member.update(sitting_out=True)
        elif lineup.playing_count(room) > room.plan.seats:
            lineup.send_to_back(room, list(member))
        else:
            raise Refused(_("Nobody is waiting for a seat."))


def deal_in(room: Room, asker: User | None, user_id: int) -> None:
    with rooms.changing_people(room, None if asker and asker.pk == user_id else asker):
        members_of(room).filter(user=user_id).update(sitting_out=False)
        push.announce_to([user_id], "changed")


def add_cpus(room: Room, host: User | None, count: int) -> None:
    """Steps to the next number of seats that the rules allow: with teams, that is two on."""
    with rooms.setting_up(room, host):
        if GAMES[room.plan.game].is_for_a_crowd:
            raise Refused(_("The table has no seat left for a CPU."))
        if not room.plan.seats_follow:
            raise Refused(_("CPUs already fill this room’s free seats."))
        allowed = lineup.seat_counts(room)
        wanted = allowed.index(room.plan.seats) + count
        if wanted >= len(allowed):
            raise Refused(_("The table has no seat left for a CPU."))
        seats = allowed[wanted] if wanted >= 0 else 0
        room.plan.added_cpus = max(seats - lineup.playing_count(room), 0)


def allow_hints(room: Room, host: User | None, user_id: int, allowed: bool) -> None:
    with rooms.setting_up(room, host):
        members_of(room).filter(user=user_id).update(hints=allowed)
