import logging

import pytest
from msgspec import msgpack

from games.bots.multimatch.entry import MULTI_MATCH
from games.bots.rainbow.entry import RAINBOW
from games.kinds.lesson.views import guided_game
from games.models import LogEntry, Match
from games.play import creation, timers
from games.present.scene import live_scene
from games.stats import audit
from tests.checker import run_checker
from tests.records import cases
from tests.site.presses import upload
from tests.world import ONE_ROUND, PARTIAL, client_of, leave, now_at, play_out, player, send, words_of

pytestmark = pytest.mark.django_db
both_games = pytest.mark.parametrize(
    ("game", "options"), [(RAINBOW, ONE_ROUND), (MULTI_MATCH, {})], ids=["rainbow", "multi-match"]
)


def new_game(user, game=RAINBOW, options=ONE_ROUND, cpus=1):
    return creation.create(game, "cpu", options, [user.pk, *["normal"] * cpus])


@both_games
def test_a_game_shows_its_fingerprint_first_and_its_seed_last(game, options, tmp_path):
    client = client_of(user := player())
    match = new_game(user, game, options)
    assert match.seal.holds and match.seed != new_game(user, game, options).seed
    assert f'data-fingerprint="{match.fingerprint}"' in client.get(f"/g/{match.pk}/seal/").text
    assert f'data-fingerprint="{match.fingerprint}"' in client.get(f"/g/{match.pk}/").text
    play_out(match)
    for ending in (client.get(f"/g/{match.pk}/", headers=headers) for headers in ({}, PARTIAL)):
        assert match.seed not in ending.text and 'data-action="replay"' in ending.text
    record = client.get(f"/g/{match.pk}/record/").json()
    assert record["seal"] == {"fingerprint": match.fingerprint, "seed": match.seed}
    assert match.fingerprint in run_checker(record, tmp_path).stdout
    for page in (
        *(client.get(f"/g/{match.pk}/{name}/") for name in ("replay", "seal")),
        upload(client, record),
    ):
        assert match.seed in page.text and "This game matches its seal" in words_of(page)
        assert ('id="luck"' in page.text) == (game is RAINBOW and "seal/" not in page.request["PATH_INFO"])
    assert audit.verify()[1] == []


@both_games
def test_a_live_seed_reaches_no_page_view_or_log(game, options, caplog, monkeypatch, settings):
    caplog.set_level(logging.DEBUG)
    user, host = player(), player(is_staff=True, is_superuser=True)
    match = new_game(user, game, options)
    table, seen = now_at(match), []
    own = [f"/g/{match.pk}/{page}" for page in ("", "seal/", "replay/", "record/", "replay/?coach")]
    admin = ["/admin/", "/admin/games/match/", f"/admin/games/match/{match.pk}/change/", "/metrics"]
    for client in map(client_of, (user, host, None)):
        for path in (*own, *admin, "/", "/history/", "/export/", "/healthz"):
            seen.append(client.get(path).getvalue().decode())
        seen.append(client.get(own[0], headers=PARTIAL).text)
        seen += [send(client, match, do=do).text for do in ("hint", "draw", "start", "nonsense")]
    monkeypatch.setattr(timers, "_fire", lambda change: int(repr(vars(change))))
    timers.wake(match.pk, now_at(match).prompt)
    settings.METRICS_TOKEN = "sesame"
    metrics = client_of(None).get("/metrics", headers={"Authorization": "Bearer sesame"})
    assert metrics.status_code == 200
    seen += [metrics.text, caplog.text, repr(table), repr(match), repr(live_scene(table, table.seats[0]))]
    assert "failed with ValueError" in caplog.text and any(match.fingerprint in text for text in seen)
    assert not any(match.seed in text for text in seen)
    # Every view, and so all that a CPU, a hint or the coach is given, is made from the state alone.
    assert match.seed.encode() not in msgpack.encode(table.state)
    assert not table.public_seal.seed


def test_the_admin_cannot_be_asked_about_a_seed():
    match, host = new_game(player()), client_of(player(is_staff=True, is_superuser=True))
    right, wrong = (
        host.get("/admin/games/match/", {"seed__startswith": start}) for start in (match.seed[0], "z")
    )
    assert (right.status_code, match.pk in right.text) == (wrong.status_code, match.pk in wrong.text)


def test_a_stopped_game_gives_up_its_seed_but_not_to_outsiders():
    match = new_game(user := player())
    leave(user, match)
    assert match.seed in client_of(user).get(f"/g/{match.pk}/seal/").text
    assert client_of(player()).get(f"/g/{match.pk}/seal/").status_code == 404


def test_a_game_begun_without_a_seal_goes_on_without_one():
    match = new_game(user := player())
    Match.objects.update(seed="", fingerprint="")
    assert "seal" not in client_of(user).get(f"/g/{play_out(match).pk}/record/").json()
    assert audit.verify()[1] == []
    assert guided_game(user.pk).seal is None


def test_a_changed_log_or_seed_is_found():
    match = new_game(user := player())
    leave(user, match)
    deal = match.log.get(seq=0).event
    LogEntry.objects.filter(match=match, seq=0).update(event=deal | {"hands": deal["hands"][::-1]})
    assert audit.verify()[1] == [f"game {match.pk} breaks its seal at event 0"]
    for page in ("replay", "seal"):
        assert "does not match its seal" in client_of(user).get(f"/g/{match.pk}/{page}/").text
    Match.objects.update(seed="0" * 64)
    assert audit.verify()[1] == [f"game {match.pk} has a seed that does not match its fingerprint"]


@pytest.mark.parametrize(("record", "expect"), cases("sealed"))
def test_an_upload_is_checked(client, record, expect):
    page = upload(client, record)
    assert page.status_code == (400 if "event" in expect else 200)
    assert ("This game matches its seal" in words_of(page)) == ("sealed" in expect)


def test_the_checker_agrees_with_a_big_table_under_house_rules(tmp_path):
    rules = ONE_ROUND | dict.fromkeys(["seven_zero", "draw_to_match", "challenge", "teams"], True)
    match = play_out(new_game(user := player(), options=rules, cpus=9))
    record = client_of(user).get(f"/g/{match.pk}/record/").json()
    assert record["format"] == 2 and run_checker(record, tmp_path).returncode == 0


def test_a_guest_with_a_row_of_their_own_sits_as_a_guest():
    assert [new_game(player(is_guest=guest)).seats.get(number=0).as_guest for guest in (True, False)] == [
        True,
        False,
    ]
