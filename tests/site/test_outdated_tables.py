"""A socket moves from the table that it last saw. These change the match behind its back."""

import pytest

from accounts import guests, lifecycle
from games.lobby import merging
from games.models import LogEntry, Match, Result, Seat, StopReason
from games.play import ending, moves
from games.rules.protocol import RuleError
from games.stats import audit
from games.store import log
from tests.world import act, leave, now_at, table_of

pytestmark = pytest.mark.django_db(transaction=True)


def play(visitor, seen, card="r1", prompt=1):
    return moves.act_on(seen, visitor, {"type": "play", "cards": [card]}, prompt)


def test_a_move_is_stored_as_it_would_be_under_the_lock(ann, bob):
    match = table_of(ann, bob, hands=["r1 r2", "b1"])
    Seat.objects.update(timeouts=1)
    seen = now_at(match)
    after, stored = play(ann.pk, seen), now_at(match)
    assert (after.state, after.seats, after.revision) == (stored.state, stored.seats, stored.revision)
    assert [event["type"] for event in log.events_of(Match.objects.get())] == ["position", "play", "take"]
    assert [seat.timeouts for seat in stored.seats] == [0, 1]
    assert (seen.version, seen.seats[0].timeouts) == (1, 1)
    assert audit.verify()[1] == []


def test_a_move_counts_though_its_socket_missed_the_one_before(ann, bob):
    match = table_of(ann, bob, hands=["r1 r2 r3", "r4 r5 r6"])
    seen = now_at(match)
    act(ann, match, "play", cards=["r1"])
    assert play(bob.pk, seen, "r4", prompt=2).state.top == now_at(match).state.top == "r4"


def test_a_move_keeps_what_changed_meanwhile(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b1"])
    seen = now_at(match)
    lifecycle.rename(bob, "Robert")
    leave(bob, match)
    other = play(ann.pk, seen).seats[1]
    assert (other.nickname, other.away, Result.objects.count()) == ("Robert", True, 1)
    assert audit.verify()[1] == []


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (lambda match, user: ending.stop(match.pk, StopReason.MODERATOR), "has ended"),
        (lambda match, user: ending.remove_player(match.pk, user.pk), "no seat"),
        (lambda match, user: leave(user, match), "A CPU is playing for you"),
    ],
)
def test_a_lost_seat_cannot_be_played(ann, bob, meanwhile, reason):
    match = table_of(ann, bob, hands=["r1", "b1"])
    seen = now_at(match)
    meanwhile(match, ann)
    events = LogEntry.objects.count()
    with pytest.raises(RuleError, match=reason):
        play(ann.pk, seen)
    assert LogEntry.objects.count() == events


def test_a_guest_who_signs_in_no_longer_moves_as_the_guest(ann):
    guest = guests.create("", "127.0.0.1")
    seen = now_at(table_of(guest, "easy", hands=["r1", "b1"], mode="cpu"))
    merging.into_account(guest, ann)
    with pytest.raises(RuleError, match="no seat"):
        play(guest.pk, seen)


def test_a_table_from_before_a_restore_cannot_be_played_on(ann, bob):
    match = table_of(ann, bob, hands=["r1 r2 r3 r4", "r5 r6 r8"])
    backup = Match.objects.get()
    lost = play(ann.pk, now_at(match), "r1")
    LogEntry.objects.filter(seq__gt=0).delete()
    backup.save()
    act(ann, match, "play", cards=["r2"])
    assert play(bob.pk, lost, "r5", prompt=2).state.hands[0] == ("r1", "r3", "r4")
    assert audit.verify()[1] == []


def test_a_game_closed_as_damaged_stays_closed(ann, bob):
    match = table_of(ann, bob, hands=["r1 r2 r3", "b1"])
    seen = now_at(match)
    Match.objects.update(snapshot=b"", version=9)
    ending.stop(match.pk, StopReason.MODERATOR)
    with pytest.raises(log.Corrupt):
        play(ann.pk, seen)
    assert Match.objects.get().ended
