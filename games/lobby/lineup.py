"""Who plays a room's next game, in which seat, and who waits on the bench."""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Max

from games.catalog import GAMES, crowds_version
from games.lobby.door import members_of
from games.models import Member, Room
from games.rules.protocol import Malformed

ADDED = 0  # in an arrangement, a seat that the host has not seen. None is a CPU's.


@dataclass
class Lineup:
    seats: list[Member | None]  # a CPU takes an empty one
    bench: list[Member]  # whoever comes in next is first

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.seats if member]

    @property
    def user_ids(self) -> list[int | None]:
        return [member.user_id if member else None for member in self.seats]


def next_game(room: Room) -> Lineup:
    """Seats go round a queue, which begins with those who have yet to play."""
    unplaced = {member.user_id: member for member in members_of(room).select_related("user")}
    bench = [unplaced.pop(user_id) for user_id in benched(room) if user_id in unplaced]
    arranged = _fitted(room, set(unplaced))
    seats = [unplaced.pop(user_id or 0, None) for user_id in arranged]
    # A newcomer takes a seat that was added or given up before a CPU's, so the other teams stay as they were.
    free = sorted((n for n, member in enumerate(seats) if not member), key=lambda n: arranged[n] is None)
    for number, member in zip(free, unplaced.values(), strict=False):
        seats[number] = member
    return Lineup(seats, bench)


def benched(room: Room) -> list[int]:
    """Their ids, with whoever comes in next first."""
    rows = sorted(members_of(room).values_list("sitting_out", "queued", "user"), key=lambda row: row[:2])
    playing = [user_id for sits_out, _, user_id in rows if not sits_out]
    if len(playing) > room.plan.seats:
        playing = _partners_together(playing, _picked_pairs(room))
    return playing[room.plan.seats :] + [user_id for sits_out, _, user_id in rows if sits_out]


def _partners_together(queue: list[int], pairs: list[tuple[int | None, int | None]]) -> list[int]:
    """Whoever is ahead waits beside their partner, so that the bench splits one team at most."""
    place: dict[int | None, int] = {user_id: n for n, user_id in enumerate(queue)}
    for one, other in pairs:
        if one in place and other in place:
            place[one] = place[other] = max(place[one], place[other])
    return sorted(queue, key=place.__getitem__)


def _picked_pairs(room: Room) -> list[tuple[int | None, int | None]]:
    order, half = room.plan.lineup, len(room.plan.lineup) // 2
    if not order or len(order) % 2 or not teams(room):
        return []
    return list(zip(order[:half], order[half:], strict=True))


def _fitted(room: Room, playing: set[int]) -> list[int | None]:
    """The host's arrangement, at the number of seats that there now are. Partners stay opposite."""
    pairs, half = _picked_pairs(room), room.plan.seats // 2
    if not pairs:
        return [*room.plan.lineup, *[ADDED] * room.plan.seats][: room.plan.seats]
    while len(pairs) > half:
        pairs.remove(min(reversed(pairs), key=lambda pair: len(playing.intersection(pair))))
    pairs += [(ADDED, ADDED)] * (half - len(pairs))
    return [user_id for side in zip(*pairs, strict=True) for user_id in side]


def bench_whole_teams(room: Room, before: Lineup) -> None:
    """After the number of seats has fallen, so that the teams which the host picked stay together."""
    half = len(before.seats) // 2
    if room.plan.lineup and teams(room) and len(before.seats) == 2 * half > room.plan.seats > 0:
        pairs = [[m for m in pair if m] for pair in zip(before.seats, before.seats[half:], strict=False)]
        dropped = sorted(pairs, key=len, reverse=True)[room.plan.seats // 2 :]
        send_to_back(room, [member for pair in dropped for member in pair])


def note_game(room: Room, lineup: Lineup) -> None:
    send_to_back(room, sorted(lineup.seated, key=lambda member: (member.queued, member.joined_at, member.pk)))
    if room.plan.lineup:
        room.plan.lineup = lineup.user_ids


def send_to_back(room: Room, members: list[Member]) -> None:
    last = members_of(room).aggregate(last=Max("queued", default=0))["last"]
    for place, member in enumerate(members, last + 1):
        member.queued = place
    Member.objects.bulk_update(members, ["queued"])


def fit_game(room: Room) -> None:
    """More than two people get the crowd's version of their game, unless the host has chosen otherwise."""
    plan = room.plan
    if (crowds := crowds_version(plan.game)) is None or crowds.crowds_version_of is None:
        return
    slug, options = crowds.crowds_version_of
    chosen = plan.choices.get(slug, {})
    if not chosen.get("pair_only") and playing_count(room) > (1 if chosen.get("crowd_of_two") else 2):
        plan.game, plan.options, plan.seats_follow, plan.lineup = crowds.slug, {}, True, []
    elif plan.game != slug:
        plan.game, plan.options, plan.seats_follow, plan.seats = slug, dict(options), False, 2


def seats_for_everyone(room: Room) -> int:
    """The fewest that the rules allow for the people and the added CPUs, or failing that the most."""
    if GAMES[room.plan.game].is_for_a_crowd:
        return playing_count(room)
    wanted, allowed = playing_count(room) + room.plan.added_cpus, seat_counts(room)
    return next((count for count in allowed if count >= wanted), allowed[-1])


def playing_count(room: Room) -> int:
    return members_of(room).filter(sitting_out=False).count()


def seat_counts(room: Room) -> list[int]:
    game, allowed = GAMES[room.plan.game], []
    for count in game.seat_counts:
        with suppress(Malformed):
            game.rules.initial(room.plan.options, count)
            allowed.append(count)
    return allowed


def teams(room: Room) -> tuple[int, ...]:
    """Each seat's team, or nothing."""
    rules = GAMES[room.plan.game].rules
    with suppress(Malformed):
        return rules.score(rules.initial(room.plan.options, room.plan.seats)).teams
    return ()
