import json

import pytest

from accounts import friends, lifecycle
from accounts.models import User
from games.models import Match, Result, Standing
from games.stats import audit
from tests.world import befriend, client_of, play_out, player, room_of, table_of, won_by

PASSWORD = "plum-kettle-41"


def rename(user, nickname):
    return client_of(user).post("/accounts/settings/", {"nickname": nickname})


def act(user, action, other):
    return client_of(user).post("/friends/do/", {"do": action, "user": other.pk}, follow=True)


def test_signing_up_returns_to_the_page_and_keeps_guest_games_unranked(client):
    client.post("/play/multi-match/")
    play_out(Match.objects.get())
    response = client.post("/accounts/signup/", {"username": "Ann", "password1": PASSWORD, "next": "/queue/"})
    assert response["Location"] == "/queue/"
    result = Result.objects.get()
    assert (result.user.nickname, result.board) == ("Ann", "")
    assert result.match_id in client.get("/history/").text
    assert audit.verify()[1] == []


@pytest.mark.parametrize("name", ["Ann/Lee", "さくら。", "ann!"])
def test_a_bad_username_is_told_what_it_may_hold(client, name):
    assert (
        "letters, digits" in client.post("/accounts/signup/", {"username": name, "password1": PASSWORD}).text
    )


@pytest.mark.parametrize(
    ("name", "typed"), [("Grandma Rose", " grandma  rose"), ("さくら\u3000さん", "さくら さん")]
)
def test_a_username_may_hold_spaces(name, typed):
    for path, field in (("signup", {"username": name}), ("login", {"login": typed})):
        passwords = {"password": PASSWORD, "password1": PASSWORD}
        assert client_of(None).post(f"/accounts/{path}/", field | passwords).status_code == 302


def test_a_username_signs_in_however_it_is_typed(client):
    player("Ann", password=PASSWORD)
    assert client.post("/accounts/login/", {"login": " ａｎｎ ", "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("taken", ["ann", "ＡＮＮ", " Ann ", "A\u200dnn", "Ann \u200d", "CPU 2"])
def test_a_nickname_is_unique_after_folding(ann, bob, taken):
    assert "That name is taken" in rename(bob, taken).text


@pytest.mark.parametrize("bad", ["a@b.org", "x" * 31, "\u202eBob", "\u3164"])
def test_a_bad_nickname_is_refused(bob, bad):
    assert "errorlist" in rename(bob, bad).text


def test_a_nickname_stays_text_on_every_page(ann, bob):
    rename(ann, "<i>さくら</i>'\"")
    befriend(ann, bob)
    ended, live, room = won_by(ann, bob), table_of(ann, bob, hands=["r1", "b1"]), room_of(ann, bob)
    pages = [ended, live, room, ann]
    paths = [page.get_absolute_url() for page in pages] + [f"/g/{ended.pk}/replay/", "/friends/", "/history/"]
    for path in [*paths, "/leaderboard/"]:
        text = client_of(bob).get(path).text
        assert "&lt;i&gt;さくら" in text, path
        assert "<i>さくら" not in text, path


def test_requests_by_nickname_or_link_can_be_accepted_declined_and_removed(ann, bob, cat):
    client_of(ann).post("/friends/", {"nickname": " ＢＯＢ"})
    client_of(ann).post("/friends/", {"nickname": f"https://x.org/f/{cat.friend_token}/"})
    act(bob, "accept", ann)
    act(cat, "remove", ann)
    assert (friends.relation(ann, bob), friends.relation(ann, cat)) == ("friend", "none")
    act(ann, "remove", bob)
    assert friends.relation(bob, ann) == "none"


def test_nobody_accepts_their_own_request(ann, bob):
    act(ann, "request", bob)
    act(ann, "accept", bob)
    assert friends.relation(ann, bob) == "asked"


def test_a_blocked_player_cannot_ask(ann, bob):
    act(ann, "block", bob)
    assert "cannot send" in act(bob, "request", ann).text


def test_friends_see_who_is_online(ann, bob):
    befriend(ann, bob)
    assert 'class="badge offline"' in client_of(ann).get("/friends/").text
    client_of(bob).get("/")
    assert 'class="badge online"' in client_of(ann).get("/friends/").text


def test_deleting_an_account_leaves_shared_games_and_ratings_whole(ann, bob):
    match, live = won_by(ann, bob), table_of(ann, bob, hands=["r1", "b1"])
    rating = Standing.objects.get(user=bob, period="all").score
    client = client_of(ann)
    assert "not your nickname" in client.post("/accounts/delete/", {"nickname": "x"}).text
    client.post("/accounts/delete/", {"nickname": "ann"})
    record = client_of(bob).get(f"/g/{match.pk}/record/").json()
    assert [entry["name"] for entry in record["players"]] == ["Anonymous", "Bob"]
    assert live.seats.get(number=0).away
    assert list(Standing.objects.filter(period="all").values_list("user", "score")) == [(bob.pk, rating)]
    assert "Ann" not in str(list(User.objects.values()))
    assert audit.verify()[1] == []


def test_the_download_has_ones_own_ended_games_only(ann, bob, cat):
    mine, _ = won_by(ann, bob), won_by(bob, cat)
    table_of(ann, bob, hands=["r1", "b1"])
    data = json.loads(client_of(ann).get("/export/").getvalue())
    assert [(game["id"], game["result"]["won"]) for game in data["games"]] == [(mine.pk, True)]
    assert data["account"]["nickname"] == "Ann"


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
def test_the_way_to_a_room_previews_as_an_invitation(client, ann, page):
    assert "You are invited" in client.get(page, {"next": room_of(ann).get_absolute_url()}).text
    assert "You are invited" not in client.get(page).text


def test_unfriending_a_deleted_player_leads_back_to_the_list(ann, bob):
    befriend(ann, bob)
    lifecycle.delete_account(bob)
    page = client_of(ann).post("/friends/do/", {"do": "remove", "user": bob.pk}, follow=True)
    assert (page.status_code, "deleted their account" in page.text) == (200, True)


def test_a_private_page_suggests_signing_in(ann, client):
    replay = f"/g/{won_by(ann, 'easy', mode='cpu').pk}/replay/"
    page = client.get(replay)
    assert (page.status_code, f'/accounts/login/?next={replay}"' in page.text) == (404, True)
    assert "If it is yours" in page.text
