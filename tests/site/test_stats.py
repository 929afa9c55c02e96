from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import FOR_GOOD, User
from games import tasks
from games.models import Board, LogEntry, Match, Result, Standing
from games.stats import boards, standings
from games.stats.profile import profile_of, rivalries
from tests.world import befriend, client_of, play_out, player, race_of, ranked_game, send, table_of, won_by


def score(user, board):
    return (
        Standing.objects.filter(user=user, board=board, period="all").values_list("score", flat=True).first()
    )


def verify():
    call_command("verify", stdout=StringIO())


def test_a_random_match_is_rated_and_its_end_screen_shows_the_change(ann, bob):
    match = won_by(ann, bob, "normal", "normal")
    assert score(ann, Board.RATING) > 1500 > score(bob, Board.RATING)
    gain = score(ann, Board.RATING) - 1500
    assert f"{1500 + gain}? (+{gain})" in client_of(ann).get(match.get_absolute_url()).text


def test_a_rating_is_provisional_for_ten_games(ann):
    flags = [won_by(ann, "normal") and Standing.objects.get(period="all").provisional for _ in range(10)]
    assert flags == [True] * 9 + [False]


def test_rooms_are_never_rated(ann, bob):
    won_by(ann, bob, mode="room")
    assert (Result.objects.count(), Standing.objects.count()) == (2, 0)


def test_a_seat_away_at_the_end_counts_as_last_even_with_most_points(ann, bob):
    match = table_of(ann, bob, "normal", hands=["r1", "b2", "b3"], mode="random")
    client_of(ann).post(f"/g/{match.pk}/leave/")
    play_out(match)
    result = Result.objects.get(user=ann)
    assert (result.points, result.place, result.won) == (0, 3, False)


def test_a_hinted_win_does_not_count_for_the_streak_but_a_hinted_loss_does(ann):
    for win, hinted in [(True, False), (True, True), (True, False), (False, True), (True, False)]:
        ranked_game(ann, win, hinted)
    assert score(ann, Board.STREAK) == 2
    assert (profile_of(ann).longest_streak, profile_of(ann).streak) == (3, 1)


def test_starting_another_game_counts_the_unfinished_one_as_lost(ann):
    client = client_of(ann)
    for slug in ("multi-match", "rainbow", "multi-match"):
        client.post(f"/play/{slug}/")
    assert not Result.objects.exists()
    client.post("/play/multi-match/", {"give_up": Match.objects.get(game="multi-match").pk})
    result = Result.objects.get()
    assert (result.game, result.won, result.board) == ("multi-match", False, Board.PACE)
    assert send(ann, result.match, do="start").status_code == 409


def test_relaxed_games_stay_off_the_boards(ann):
    play_out(race_of(ann, "normal", relaxed=True))
    assert Result.objects.get().board == ""


def test_pace_is_the_best_ten_in_a_row_with_a_loss_as_100():
    games = [
        standings.Outcome(timezone.now(), rounds > 0, abs(rounds), None, 0) for rounds in [90, -5] + [20] * 9
    ]
    assert not list(standings.standings_of(1, Board.PACE, games[:9]))
    assert next(standings.standings_of(1, Board.PACE, games)).score == -(100 + 9 * 20)


def test_boards_cover_all_time_this_week_and_friends(ann, bob, cat, clock):
    won_by(ann, "normal")
    clock.skip(8 * 86400)
    won_by(bob, cat)
    befriend(ann, cat)

    def rows(scope):
        return [(row.user, row.rank is not None) for row in boards.leaderboard(Board.RATING, scope, ann)]

    assert rows("all") == [(ann, True), (bob, True), (cat, True)]
    assert rows("week") == [(bob, True), (cat, True), (ann, False)]
    assert rows("friends") == [(ann, True), (cat, True)]


def test_ones_own_row_shows_below_the_top(ann, monkeypatch):
    monkeypatch.setattr(boards, "LENGTH", 1)
    for _ in range(2):
        won_by(player(), ann)
    assert [(row.rank, row.mine) for row in boards.leaderboard(Board.RATING, "all", ann)] == [
        (1, False),
        (3, True),
    ]


def test_a_profile_has_the_record_against_each_friend(ann, bob, cat):
    befriend(ann, bob)
    for seats in [(ann, bob), (ann, bob), (bob, ann), (cat, ann, bob)]:
        won_by(*seats)
    assert [(r.friend, r.games, r.ahead, r.behind) for r in rivalries(ann)] == [(bob, 4, 2, 1)]
    assert "<polyline" in client_of(ann).get(ann.get_absolute_url()).text


def test_history_filters_and_pages(ann, bob):
    for _ in range(21):
        won_by(ann, bob, mode="room")
    lost = won_by(bob, ann)

    def listed(query):
        return [seat.match for seat in client_of(ann).get(f"/history/?{query}").context["page"]]

    assert listed("result=lost") == listed("mode=random") == [lost]
    assert (len(listed("")), len(listed("page=2")), listed("game=multi-match")) == (20, 2, [])


def test_query_counts_do_not_grow(ann):
    admin = client_of(player(is_staff=True, is_superuser=True))
    paths = ["/history/", ann.get_absolute_url(), "/leaderboard/"]
    lists = ["/admin/", "/admin/games/match/", "/admin/accounts/user/"]

    def count_after(games):
        for _ in range(games):
            befriend(ann, friend := player())
            won_by(ann, friend)
        tasks.grade()
        client = client_of(ann)
        client.get("/")
        admin.get("/")
        with CaptureQueriesContext(connection) as queries:
            answers = [*map(client.get, paths), *map(admin.get, lists)]
        assert {answer.status_code for answer in answers} == {200}
        return len(queries)

    assert count_after(1) == count_after(6)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Match.objects.update(snapshot=b""),
        lambda: Result.objects.update(points=1),
        lambda: Result.objects.update(mu=1),
        lambda: Result.objects.all().delete(),
        lambda: Standing.objects.update(score=9),
    ],
)
def test_verify_finds_damage_and_rebuild_mends_it(ann, bob, damage):
    won_by(ann, bob, "normal")
    won_by(bob, ann)
    table_of(ann, bob, hands=["r1", "b1"])
    verify()
    before = list(Result.objects.order_by("pk").values())
    damage()
    with pytest.raises(CommandError):
        verify()
    call_command("rebuild", stdout=StringIO())
    verify()
    assert list(Result.objects.order_by("pk").values()) == before


def test_a_broken_log_is_named_and_its_results_survive_a_rebuild(ann, bob):
    match = won_by(ann, bob)
    LogEntry.objects.filter(seq=1).update(event={"type": "draw", "seat": 1})
    with pytest.raises(CommandError, match=f"{match.pk} breaks the rules at event 1"):
        call_command("rebuild", stdout=StringIO())
    assert Result.objects.count() == 2


def test_a_double_press_on_play_starts_one_game_and_costs_no_loss(ann):
    first, second = (client_of(ann).post("/play/multi-match/", {"press": "same"}) for _ in range(2))
    assert (first["Location"], Result.objects.count()) == (second["Location"], 0)


def test_every_button_that_would_forfeit_a_game_asks_first(ann):
    client = client_of(ann)
    earlier = won_by(ann, "easy", mode="cpu")
    guide = play_out(Match.objects.get(pk=client.post("/learn/")["Location"].split("/")[2]))
    going = client.post("/play/rainbow/")["Location"]
    give_up = f'name="give_up" value="{going.split("/")[2]}"'
    for path in ("/play/rainbow/", f"/g/{guide.pk}/rematch/", f"/g/{earlier.pk}/rematch/"):
        page = " ".join(client.post(path).text.split())
        assert give_up in page and f'href="{going}"' in page
    assert Match.objects.unfinished().count() == 1 and Result.objects.count() == 1
    assert give_up in client.get("/").text  # Home has already said so, beside Continue


def test_a_player_banned_for_good_is_on_no_board(ann, bob):
    won_by(ann, bob)
    for until, listed in ((timezone.now() + timedelta(1), [ann, bob]), (FOR_GOOD, [bob]), (None, [ann, bob])):
        User.objects.filter(pk=ann.pk).update(suspended_until=until)
        rows = client_of(None).get("/leaderboard/").context["rows"]
        assert [row.user for row in rows] == listed and rows[0].rank == 1
