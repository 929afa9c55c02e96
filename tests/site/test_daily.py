import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.core.management import call_command

from accounts import lifecycle
from games.bots.rainbow.entry import RAINBOW
from games.kinds.daily.scores import streak
from games.lobby import cleanup
from games.models import Deal, Match, Result, Standing
from games.play.change import locked_change
from games.stats import audit
from tests.checker import run_checker
from tests.guests import PASSWORD
from tests.site.presses import press, upload
from tests.world import (
    PARTIAL,
    befriend,
    client_of,
    now_at,
    play_out,
    player,
    send,
    words_of,
)

pytestmark = pytest.mark.django_db
DAY = date(2031, 3, 10)
OVER_EVERYWHERE = datetime(2031, 3, 11, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2031, 3, 10, 18, tzinfo=UTC)) as traveller:
        yield traveller


def scoring(client, margin):
    """Finished, with a score of the test's choosing."""
    match = press(client)
    Match.objects.filter(pk=match.pk).update(status="finished", margin=margin)
    return match


def in_zone(client, zone):
    client.cookies["zone"] = zone
    return client


def test_everyone_gets_the_same_game_on_their_own_date(client):
    one, other = press(client), press(client_of(player()))
    assert (one.day, one.mode, one.seed) == (DAY, "daily", other.seed)
    assert now_at(one).state == now_at(other).state
    assert [seat.cpu for seat in now_at(one).seats] == ["", "hard"]
    assert one.options == {"stacking": True, "multi_play": True, "last_call": True, "rounds": 3}
    assert one.kind.dice(now_at(one)).random() == other.kind.dice(now_at(other)).random()
    in_tokyo = press(in_zone(client_of(None), "Asia/Tokyo"))
    assert in_tokyo.day == DAY + timedelta(1) and in_tokyo.seed != one.seed
    assert send(client, one, do="hint").status_code == 409


def test_playing_as_hard_does_scores_par(client, tmp_path, clock):
    match = press(client)
    assert client.get(f"/daily/{DAY}/par/").status_code == 409
    assert "data-daily-par" not in client.get("/daily/").text
    with locked_change(match.pk) as change:
        while waiting := (table := change.table).waiting:
            if waiting.seat is None:
                change.advance()
            else:
                move = RAINBOW.bots["hard"](
                    RAINBOW.rules.view(table.state, waiting.seat), table.kind.dice(table)
                )
                change.move(waiting.seat, move, table.prompt)
    match.refresh_from_db()
    mine, theirs = table.state.scores
    assert match.margin == mine - theirs == Deal.objects.get().par
    assert client.get(f"/daily/{DAY}/par/").status_code == 200
    assert client_of(None).get(f"/daily/{DAY}/par/").status_code == 409
    clock.move_to(OVER_EVERYWHERE)
    record = client.get(f"/g/{match.pk}/record/").json()
    assert record["events"] == json.loads(Deal.objects.get().par_record)["events"]
    assert run_checker(record, tmp_path).returncode == 0


def test_there_is_one_attempt(client):
    match = press(client)
    assert press(client) == press(client, f"/daily/{DAY}/play/") == match
    client.post(f"/g/{match.pk}/leave/")
    page = client.post("/daily/play/", follow=True)
    assert "has no score" in words_of(page) and Match.objects.count() == 1


def test_a_game_begun_before_midnight_can_be_finished(client, clock):
    match = press(client)
    clock.shift(timedelta(hours=7))
    cleanup.clean_up()
    assert press(client).day == DAY + timedelta(1)
    assert press(client, f"/daily/{DAY}/play/") == match, "no practice while the attempt goes on"
    play_out(match)
    assert "Days in a row 1 " in words_of(client.get(f"/g/{match.pk}/daily/", headers=PARTIAL))


def test_it_forfeits_nothing_and_counts_for_no_board():
    client = client_of(player())
    ranked = press(client, "/play/rainbow/")
    match = press(client)
    assert not now_at(ranked).ended
    client.post("/play/rainbow/", {"give_up": ranked.pk})
    assert now_at(ranked).ended and not now_at(match).ended
    Standing.objects.all().delete()
    play_out(match)
    assert Result.objects.get(match=match).board == "" and not Standing.objects.exists()


def test_verify_checks_the_stored_score(client):
    match = play_out(press(client))
    assert audit.verify()[1] == []
    Match.objects.update(margin=9999)
    assert audit.verify()[1] == [f"game {match.pk}: margin should be {match.margin}"]


@pytest.mark.parametrize(
    ("day", "status"), [("2031-03-11", 409), ("9999-12-31", 409), ("0001-01-01", 409), ("2031-02-30", 404)]
)
def test_a_date_that_is_not_on_offer_is_refused(client, day, status):
    assert client.post(f"/daily/{day}/play/").status_code == status
    assert client.get(f"/daily/{day}/").status_code == 404
    assert not Deal.objects.exists()


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_the_seed_is_secret_until_the_date_has_ended_everywhere(clock, mode):
    client, host = client_of(player()), client_of(player(is_staff=True, is_superuser=True))
    if mode == "practice":
        in_zone(client, "Asia/Tokyo")
    match = play_out(press(client, f"/daily/{DAY}/play/"))
    assert match.mode == mode
    game = f"/g/{match.pk}/"
    telling = [
        *(f"{game}{page}/" for page in ("seal", "replay", "record")),
        "/export/",
        f"/daily/{DAY}/par/",
    ]
    others = [
        "/",
        game,
        f"/daily/{DAY}/",
        f"{game}review/",
        f"{game}daily/",
        f"/admin/games/match/{match.pk}/change/",
    ]
    clock.move_to(OVER_EVERYWHERE - timedelta(minutes=10))
    for visitor in (client, host):
        assert not any(match.seed.encode() in visitor.get(path).getvalue() for path in telling + others)
    assert [host.get(f"{game}{page}/").status_code for page in ("replay", "record", "review")] == [409] * 3
    record = client.get(f"{game}record/").json()
    assert record["seal"] == {"fingerprint": match.fingerprint}
    assert upload(client, record).status_code == 400
    assert client.post(f"{game}share/", {"shared": "on"}).status_code == 409
    assert client_of(None).get(f"{game}replay/").status_code == 404

    clock.move_to(OVER_EVERYWHERE)
    assert all(match.seed.encode() in client.get(path).getvalue() for path in telling)
    assert upload(client, record).status_code == 200
    client.post(f"{game}share/", {"shared": "on"})
    assert client_of(None).get(f"{game}replay/").status_code == 200


def test_the_result_places_the_score_among_the_days_players_and_friends():
    me, friend, stranger, cheat = (player(name) for name in ("myself", "friend", "stranger", "cheat"))
    befriend(me, friend)
    for user, margin in ((friend, 77), (stranger, -5), (None, 12), (cheat, 1)):
        match = scoring(client_of(user), margin)
    Match.objects.filter(pk=match.pk).update(voided=True)
    client = client_of(me)
    assert "+77" not in client.get("/daily/").text
    scoring(client, 12)
    page = client.get("/daily/")
    for told in ("You beat 1 of 3 other players.", "You tied with 1.", "friend+77", "in 6 h 0 min"):
        assert told in words_of(page)
    assert "stranger" not in page.text
    assert f'value="Rainbow daily deal {DAY}: +12 (par ' in page.text


def test_a_guests_streak_follows_them_and_the_first_attempt_stands(client, clock):
    user = player("Rosalind", password=PASSWORD)
    scoring(client, 5)
    clock.shift(timedelta(1))
    scoring(client_of(user), -40)
    second = scoring(client, 300)
    client.post("/accounts/login/", {"login": "Rosalind", "password": PASSWORD})
    page = words_of(client.get("/daily/"))
    assert "Days in a row 2 " in page and "−40" in page and "+300" not in page
    assert "does not count" in client.get(f"/g/{second.pk}/daily/").text
    other = scoring(onlooker := client_of(None), 0)
    assert "You beat 1 of 1 other player." in words_of(onlooker.get(f"/g/{other.pk}/daily/"))


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0], 1), ([1, 2], 2), ([2, 3], 0), ([0, 1, 3], 2), ([-1, 0], 2)]
)
def test_a_streak(days_ago, length):
    assert streak({DAY - timedelta(days): 0 for days in days_ago}, DAY) == length


def test_past_days_are_practice_and_practice_spends_the_attempt(client):
    calendar = client.get("/daily/").text
    assert "/daily/2031-03-09/" in calendar and "/daily/2031-02-28/" in calendar
    assert "/daily/2031-03-11/" not in calendar
    first = play_out(press(client, "/daily/2031-03-09/play/"))
    again = press(client, "/daily/2031-03-09/play/")
    assert first != again and (again.mode, again.seed) == ("practice", first.seed)
    result = client.get(f"/g/{first.pk}/daily/")
    assert "This was practice" in result.text and "Days in a row 0 " in words_of(result)
    peek = press(in_zone(client, "Asia/Tokyo"), f"/daily/{DAY}/play/")
    client.post(f"/g/{peek.pk}/leave/")
    assert press(in_zone(client, "UTC")) == peek


def begun(client, how):
    match = press(client)
    if how == "finished":
        return play_out(match)
    if how == "moved":
        with locked_change(match.pk) as change:
            change.move(
                0, RAINBOW.bots["hard"](RAINBOW.rules.view(change.table.state, 0), None), change.table.prompt
            )
    if how == "given up":
        client.post(f"/g/{match.pk}/leave/")
    return match


@pytest.mark.parametrize(
    ("first", "as_guest", "in_account", "kept"),
    [
        ("guest", "opened", "finished", "account"),
        ("guest", "finished", "finished", "account"),
        ("guest", "opened", "moved", "account"),
        ("guest", "moved", "opened", "guest"),
        ("guest", "moved", "moved", "guest"),
        ("account", "finished", "opened", "guest"),
        ("account", "finished", "given up", "guest"),
        ("account", "finished", "moved", "account"),
    ],
)
def test_signing_in_keeps_one_attempt(client, first, as_guest, in_account, kept):
    clients = {"guest": client, "account": client_of(player("Ann", password=PASSWORD))}
    how = {"guest": as_guest, "account": in_account}
    games = {who: begun(clients[who], how[who]) for who in sorted(clients, key=lambda who: who != first)}
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert list(Match.objects.filter(mode="daily")) == [games[kept]]
    home = client.get("/").text
    assert re.search(rf'href="/g/{games[kept].pk}/(daily/)?"\s+data-action="daily"', home)
    assert ("Today you scored" in home) == (how[kept] == "finished")
    assert audit.verify()[1] == []


def test_giving_up_opens_par_only_once_the_date_has_ended(client, clock):
    match = begun(client, "given up")
    for moment, status in ((OVER_EVERYWHERE - timedelta(minutes=1), 409), (OVER_EVERYWHERE, 200)):
        clock.move_to(moment)
        assert client.get(f"/daily/{DAY}/par/").status_code == status
        assert ("watch-par" in client.get(f"/g/{match.pk}/daily/").text) == (status == 200)


def test_an_attempt_that_is_finished_after_its_seed_is_public_is_practice(client, clock):
    match = press(client)
    clock.move_to(OVER_EVERYWHERE)
    assert "the game is practice" in client.get(f"/daily/{DAY}/").text
    assert play_out(match).mode == "practice"
    assert client.get("/daily/").context["scores"] == {}
    assert audit.verify()[1] == []


def test_a_past_days_line_has_that_days_streak(client, clock):
    games = []
    for _ in range(3):
        games.append(scoring(client, 5))
        clock.shift(timedelta(1))
    lines = [client.get(f"/g/{game.pk}/daily/").context["outcome"].line for game in games]
    assert [re.findall(r"(\d) days in a row", line) for line in lines] == [[], ["2"], ["3"]]


def test_giving_up_is_said_to_be_final_and_a_rematch_shows_the_result():
    match = press(client := client_of(player()))
    for path in ("/", f"/g/{match.pk}/"):
        assert "no second attempt" in client.get(path).text
    client.post(f"/g/{match.pk}/leave/")
    assert client.post(f"/g/{match.pk}/rematch/")["Location"] == f"/g/{match.pk}/daily/"


def test_the_admin_hides_the_hands_of_a_deal_that_others_may_still_play(client):
    match = play_out(press(client))
    host = client_of(player(is_staff=True, is_superuser=True))
    assert "hands&quot;: &quot;hidden" in host.get(f"/admin/games/match/{match.pk}/change/").text


def test_a_rebuild_mends_the_score(client):
    play_out(press(client))
    Match.objects.update(margin=9999)
    call_command("rebuild")
    assert audit.verify()[1] == []


def test_closing_an_account_ends_its_daily_deal():
    match = press(client_of(user := player()))
    lifecycle.delete_account(user)
    assert now_at(match).ended


def test_a_rooms_guest_is_offered_an_account_for_their_streak():
    for is_guest in (True, False):
        phone = client_of(player(is_guest=is_guest))
        play_out(Match.objects.get(pk=phone.post("/daily/play/").url.split("/")[2]))
        assert ("your streak comes with you" in words_of(phone.get("/daily/"))) == is_guest
