"""A cup from its first heat to its trophy. Every step is stored, so a restart finds it where it was."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refused
from games.catalog import MAIN_GAME
from games.kind import SYSTEM_DICE
from games.kinds.cup import draw, standings
from games.lobby import door, rooms, seat_claims
from games.models import Cup, CupGame, CupScore, Match, Member, Room, Seat, StopReason
from games.models.cups import FINAL
from games.play import creation, ending, outages, push
from games.store.database import UNREACHABLE

CUP = "cup"
FEWEST_PEOPLE, LENGTHS, USUAL_LENGTH = 5, (3, 5, 7), 5
CLOCK, FINAL_ROUNDS, FINALISTS = 15, 3, 4
HEAT_BELL, FINAL_BELL, REST = timedelta(minutes=6), timedelta(minutes=12), timedelta(seconds=20)

logger = logging.getLogger(__name__)


def cup_in(room: Room) -> Cup | None:
    going = Cup.objects.filter(room=room.pk, ended_at=None)
    return going.first() if going.exists() else None


def longest(heats: int) -> timedelta:
    return heats * (HEAT_BELL + REST) + FINAL_BELL


def seconds_left(cup: Cup) -> float:
    """Until the bell, or the next deal. Time that the site was down does not count."""
    allowed = REST if cup.resting else FINAL_BELL if cup.in_final else HEAT_BELL
    return (cup.stage_at - outages.ago(allowed)).total_seconds()


def live_games(cup: Cup) -> QuerySet[Match]:
    return Match.objects.unfinished().filter(in_cup__cup=cup)


def start(room: Room, host: User | None, heats: int) -> Cup:
    """Returns a running cup if there is one, so that a second press does no harm."""
    with rooms.changing(room, host):
        if going := cup_in(room):
            return going
        if rooms.tables(room):
            raise Refused(_("A game is being played."))
        if heats not in LENGTHS:
            raise Refused(_("A cup has three, five or seven heats."))
        if len(present := _present(room)) < FEWEST_PEOPLE:
            raise Refused(_("A cup needs five people who have the site open."))
        chosen = room.plan.options if room.plan.game == MAIN_GAME.slug else MAIN_GAME.random_match or {}
        rules = {key: on for key, on in chosen.items() if key in MAIN_GAME.optional_rules and key != "teams"}
        cup = Cup.objects.create(room=room, options=rules, heats=heats)
        _deal_heat(cup, room, present)
        cup.save()
        door.members_of(room).update(wants_rematch=False)
        return cup


def ring_bell(room: Room, host: User | None, heat: int) -> None:
    """A press from a page that shows an earlier heat does nothing."""
    with _changing(room, host) as cup:
        if heat == (FINAL if cup.in_final else cup.heat):
            _ring(cup)


def pause(room: Room, host: User | None, paused: bool) -> None:
    with _changing(room, host) as cup:
        if cup.resting and cup.paused != paused:
            cup.stage_at = timezone.now()
        cup.paused = paused


def call_final(room: Room, host: User | None) -> None:
    with _changing(room, host) as cup:
        cup.heats = cup.heat


def stop(room: Room, host: User | None, note: str = "") -> None:
    """A moderator gives a note."""
    with _changing(room, host) as cup:
        for match in live_games(cup):
            ending.stop(match.pk, StopReason.MODERATOR if note else StopReason.HOST, note)
        _end(cup, stopped=True)


def carry_on() -> None:
    """Every second. Most of the time, a look shows that there is nothing to do."""
    going = Cup.objects.filter(ended_at=None)
    if not going.exists():
        return
    outages.pull_back(going, "stage_at")
    for cup in going.select_related("room"):
        try:
            if (
                cup.room is None
                or cup.room.closed
                or (cup.room.kept and not door.members_of(cup.room).exists())
            ):
                _end(cup, stopped=True)
                cup.save(update_fields=["ended_at", "stopped"])
            elif cup.resting and not _present(cup.room):
                # As when the Wi-Fi drops. The first phone back must not get a heat to itself.
                going.filter(pk=cup.pk, resting=True).update(stage_at=timezone.now())
            elif _is_due(cup, cup.room):
                with _changing(cup.room, None) as locked:
                    _step(locked, cup.room)
        except UNREACHABLE:
            raise
        except Exception as error:  # which must hold up no other cup
            logger.error(
                "Cup %s could not go on, and will be tried again (%s).", cup.pk, type(error).__name__
            )


def _is_due(cup: Cup, room: Room) -> bool:
    if cup.resting:
        return not cup.paused and seconds_left(cup) <= 0 and bool(_present(room))
    return not live_games(cup).exists() or seconds_left(cup) <= 0


def _step(cup: Cup, room: Room) -> None:
    if not _is_due(cup, room):  # another worker was first
        return
    if not cup.resting:
        _ring(cup)
    elif cup.heat < cup.heats:
        _deal_heat(cup, room, _present(room))
    else:
        _deal_final(cup, room)


def _ring(cup: Cup) -> None:
    for match in live_games(cup):
        ending.stop(match.pk, StopReason.BELL)
    if cup.in_final:
        _end(cup)
    elif not cup.resting:
        cup.resting, cup.stage_at = True, timezone.now()


def _present(room: Room) -> dict[int, Member]:
    members = door.members_of(room).filter(sitting_out=False).select_related("user")
    welcome = members if settings.GUESTS else members.filter(user__is_guest=False)
    here = seat_claims.with_a_page_open([member.user for member in welcome])
    return {member.user_id: member for member in welcome if member.user in here}


def _deal_heat(cup: Cup, room: Room, present: dict[int, Member]) -> None:
    earlier = defaultdict[str, list[int]](list)
    seats = Seat.objects.filter(match__in_cup__cup=cup, user__isnull=False)
    for match_id, user_id in seats.values_list("match", "user"):
        earlier[match_id].append(user_id)
    cup.heat += 1
    tables = draw.tables_for(list(present), earlier.values(), SYSTEM_DICE)
    _deal(cup, room, [[*people, *["normal"] * (draw.TABLE_SIZE - len(people))] for people in tables], present)


def _deal_final(cup: Cup, room: Room) -> None:
    present = _present(room)
    best = [row.person.pk for row in standings.standings_of(cup) if row.person.pk in present][:FINALISTS]
    if len(best) < 2:
        _end(cup)
    else:
        cup.in_final = True
        _deal(cup, room, [list(best)], present)


def _deal(cup: Cup, room: Room, tables: list[list[creation.SeatSpec]], present: dict[int, Member]) -> None:
    _call_everyone_back(room)
    heat, options = (
        FINAL if cup.in_final else cup.heat,
        cup.options | {"rounds": FINAL_ROUNDS if cup.in_final else 1},
    )
    for number, seats in enumerate(tables, 1):
        match = creation.create(MAIN_GAME, CUP, options, creation.by_lot(seats), room=room, clock=CLOCK)
        CupGame.objects.create(match=match, cup=cup, heat=heat, number=number)
        creation.allow_hints(match, {spec for spec in seats if isinstance(spec, int) and present[spec].hints})
    cup.resting, cup.stage_at = False, timezone.now()


def _call_everyone_back(room: Room) -> None:
    """From the tables of the heat or game before, which they may still be looking at."""
    for match_id in room.matches.order_by("-created_at").values_list("pk", flat=True)[
        : door.MAX_MEMBERS // 2
    ]:
        push.announce(push.table_group(match_id), "started", url=room.get_absolute_url())


def _end(cup: Cup, stopped: bool = False) -> None:
    CupScore.objects.filter(game__cup=cup, seat__user__in=standings.removed_from(cup)).update(struck=True)
    cup.ended_at, cup.stopped = timezone.now(), stopped


@contextmanager
def _changing(room: Room, host: User | None) -> Iterator[Cup]:
    with rooms.changing(room, host):
        if (cup := cup_in(room)) is None:
            raise Refused(_("The cup is over."))
        yield cup
        cup.save()
