import pytest
from django.contrib.auth.models import Group

from accounts.models import BarredName, User
from games.kinds.room import starting
from games.models import Match, Member, ModerationAction, Report, Result, Standing
from games.stats import audit
from tests.world import client_of, now_at, player, room_of, send, table_of, won_by


@pytest.fixture
def moderator():
    user = player("Mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return client_of(user)


def rule(client, action, target, **answers):
    path = f"/admin/{target._meta.app_label}/{target._meta.model_name}/"
    fields = {"action": action, "_selected_action": target.pk, "confirmed": 1, "reason": "Rude words"}
    return client.post(path, fields | answers, follow=True)


def test_the_front_page_counts_what_matters(moderator, ann, bob):
    starting.start(room_of(ann), ann)
    client_of(bob).post("/queue/")
    client_of(bob).post(f"/players/{ann.pk}/report/", {"kind": "nickname"})
    Match.objects.update(stuck=True)
    page = moderator.get("/admin/")
    assert [count for _, count, _ in page.context["figures"]] == [1, 1, 1, 0, 1, 1]
    assert all(
        moderator.get(url).context["cl"].result_count == 1 for *_, url in page.context["figures"] if url
    )


def test_games_are_found_by_id_room_or_player(moderator, ann, bob):
    room = room_of(ann)
    match, _ = starting.start(room, ann), won_by(bob, "normal")
    for term in (match.pk, room.code.lower(), "ANN"):
        assert list(moderator.get("/admin/games/match/", {"q": term}).context["cl"].result_list) == [match]
    assert "Watch" in moderator.get(f"/admin/games/room/{room.pk}/change/").text


def test_hands_stay_hidden_from_admins_until_the_end(ann, bob):
    admin = client_of(player(is_staff=True, is_superuser=True))
    match = table_of(ann, bob, hands=["g8 b9", "yS yR"], pile="bD")
    send(ann, match, do="draw")
    pages = [
        admin.get(f"/admin/games/match/{match.pk}/change/").text,
        admin.get(match.get_absolute_url()).text,
    ]
    for secret in ("&quot;g8", "&quot;yS", "&quot;bD", "data-card", "yellow Skip"):
        assert not any(secret in page for page in pages)
    rule(admin, "stop_game", match)
    assert "&quot;yS" in admin.get(f"/admin/games/match/{match.pk}/change/").text


def test_an_action_needs_a_reason_and_is_recorded_and_shown(moderator, ann, bob):
    match = table_of(ann, bob, hands=["r1", "b1"])
    rule(moderator, "stop_game", match, reason="")
    assert not now_at(match).ended
    rule(moderator, "stop_game", match)
    assert "Rude words" in client_of(ann).get(match.get_absolute_url()).text
    action = ModerationAction.objects.get()
    assert (action.moderator.nickname, action.target, action.reason) == ("Mod", f"game {match}", "Rude words")
    assert not Result.objects.exists()


def test_removing_a_player_and_closing_a_room_tell_those_affected(moderator, ann, bob):
    room = room_of(ann, bob)
    match = starting.start(room, ann)
    rule(moderator, "remove_player", room, player=bob.pk)
    for page in (room, match):
        assert "Rude words" in client_of(bob).get(page.get_absolute_url()).text
    rule(moderator, "close_room", room, reason="Spam")
    for page in (room, match):
        assert "Spam" in client_of(ann).get(page.get_absolute_url()).text


def test_a_suspension_bars_the_player_until_it_ends(moderator, ann, bob, clock):
    match = table_of(ann, bob, hands=["r1", "b1"])
    rule(moderator, "suspend", ann, hours=1)
    assert "Rude words" in client_of(ann).get("/").text
    assert (send(ann, match, do="back").status_code, now_at(match).seats[0].away) == (403, True)
    clock.skip(3601)
    assert client_of(ann).get("/").status_code == 200


def test_a_report_leads_to_a_reset_nickname(moderator, ann, bob):
    client_of(bob).post(f"/players/{ann.pk}/report/", {"kind": "nickname", "note": "<b>look</b>"})
    assert "&lt;b&gt;look" in moderator.get("/admin/games/report/").text
    rule(moderator, "reset_nickname", Report.objects.get())
    ann.refresh_from_db()
    assert (ann.nickname[:7], Report.objects.get().closed) == ("Player ", True)


def test_a_reset_nickname_is_explained_and_stays_gone(moderator, ann):
    old, client = ann.nickname, client_of(ann)
    rule(moderator, "reset_nickname", ann)
    assert "Rude words" in client.get("/").text
    assert "took that name away" in client.post("/accounts/settings/", {"nickname": old.upper()}).text
    assert "Rude words" not in client.post("/accounts/settings/", {"nickname": "Polite"}, follow=True).text


def test_a_players_page_lists_their_reports_and_rulings(moderator, ann, bob):
    client_of(bob).post(f"/players/{ann.pk}/report/", {"kind": "conduct", "note": "<b>stalls</b>"})
    rule(moderator, "void_results", ann)
    own, other = (moderator.get(f"/admin/accounts/user/{user.pk}/change/").text for user in (ann, bob))
    assert "&lt;b&gt;stalls" in own
    assert "Mod: void results" in own
    assert "No reports or actions" in other


def test_voiding_a_game_rates_later_ones_as_if_it_never_was(moderator, ann, bob, cat):
    first = won_by(ann, bob)
    won_by(bob, cat)
    won_by(fresh := player(), player())
    rule(moderator, "void_game", first)
    ratings = dict(Standing.objects.filter(period="all").values_list("user", "score"))
    assert ratings[bob.pk] == ratings[fresh.pk]
    assert ann.pk not in ratings
    assert audit.verify()[1] == []


def test_voiding_a_players_results_gives_opponents_their_points_back(moderator, ann, bob):
    won_by(ann, bob)
    rule(moderator, "void_results", ann)
    assert list(Standing.objects.filter(period="all").values_list("user", "score")) == [(bob.pk, 1500)]
    assert audit.verify()[1] == []


def test_moderators_can_do_no_more(moderator, ann):
    match, boss = won_by(ann, "normal"), player(is_staff=True, is_superuser=True)
    for path in (
        f"games/match/{match.pk}/change",
        f"games/match/{match.pk}/delete",
        f"accounts/user/{ann.pk}/change",
    ):
        assert moderator.post(f"/admin/{path}/", {"is_staff": "on", "post": "yes"}).status_code == 403
    assert moderator.get("/admin/auth/group/").status_code == 403
    assert "cannot suspend" in rule(moderator, "suspend", boss, hours=0).text


def test_a_superuser_appoints_a_moderator(ann):
    group = Group.objects.get(name="Moderators")
    client_of(player(is_staff=True, is_superuser=True)).post(
        f"/admin/accounts/user/{ann.pk}/change/", {"groups": group.pk}
    )
    assert "Live games" in client_of(ann).get("/admin/").text


@pytest.mark.parametrize(
    "query", ["games/match/?snapshot__regex=b2", "accounts/user/?password__startswith=p"]
)
def test_hidden_columns_cannot_be_probed_through_filters(moderator, query):
    assert moderator.get(f"/admin/{query}").status_code == 400


def rename(user, nickname):
    return client_of(user).post("/accounts/settings/", {"nickname": nickname}, follow=True).text


def test_a_second_report_of_a_name_leaves_the_new_name_alone(moderator, ann, bob, cat):
    rename(ann, "Villain")
    for reporter in (bob, cat):
        client_of(reporter).post(f"/players/{ann.pk}/report/", {"kind": "nickname"})
    first, second = Report.objects.all()
    rule(moderator, "reset_nickname", first)
    rename(ann, "Polite")
    assert "keeps the name Polite" in rule(moderator, "reset_nickname", second).text
    ann.refresh_from_db()
    assert (ann.nickname, ann.nickname_reset_reason) == ("Polite", "")
    rule(moderator, "reset_nickname", ann)
    for user, name in [(ann, "villain"), (ann, "ViIIain"), (ann, "Polite"), (bob, "Villain")]:
        assert "took that name away" in rename(user, name)
    rule(moderator, "allow_name", BarredName.objects.get(nickname="Polite"))
    assert "is saved" in rename(ann, "Polite")


def test_a_report_and_a_reset_are_about_the_name_that_was_shown(moderator, ann, bob):
    path = f"/players/{ann.pk}/report/"
    shown = client_of(bob).get(path).context["shown"]
    asked = moderator.post("/admin/accounts/user/", {"action": "reset_nickname", "_selected_action": ann.pk})
    rename(ann, "Polite")
    client_of(bob).post(path, {"kind": "nickname", "shown": shown})
    rule(moderator, "reset_nickname", ann, shown=asked.context["form"]["shown"].value())
    ann.refresh_from_db()
    assert (ann.nickname, Report.objects.get().nickname, str(BarredName.objects.get())) == (
        "Polite",
        "Ann",
        "Ann",
    )


def test_a_double_press_files_one_report(ann, bob):
    for note in ("Stalls", "Stalls", "And swears"):
        client_of(bob).post(f"/players/{ann.pk}/report/", {"kind": "conduct", "note": note})
    assert Report.objects.count() == 2


def test_only_a_superuser_acts_on_staff(moderator, ann):
    staff, boss = player(is_staff=True), client_of(player(is_staff=True, is_superuser=True))
    room = room_of(ann, staff)
    match = starting.start(room, ann)
    client_of(ann).post(f"/players/{staff.pk}/report/", {"kind": "nickname"})
    rulings = [(action, staff) for action in ("suspend", "reinstate", "reset_nickname", "void_results")]
    rulings += [(action, Report.objects.get()) for action in ("suspend", "reset_nickname", "close_report")]
    for action, target in [*rulings, ("remove_player", match), ("remove_player", room)]:
        assert "only a superuser" in rule(moderator, action, target, hours=1, player=staff.pk).text
    assert not ModerationAction.objects.exists()
    assert "done for" in rule(boss, "reset_nickname", staff).text


def test_the_action_log_names_links_and_finds_the_player(moderator, ann, bob):
    match = table_of(ann, bob, hands=["r1", "b1"])
    rule(moderator, "remove_player", match, player=ann.pk)
    rule(moderator, "void_results", bob)
    page = moderator.get("/admin/games/moderationaction/", {"q": "ann"})
    assert page.context["cl"].result_count == 1
    assert f'<a href="/admin/accounts/user/{ann.pk}/change/">Ann</a>' in page.text
    assert f'<a href="/admin/games/match/{match.pk}/change/">' in page.text


def test_a_player_is_removed_only_from_where_they_are(moderator, ann, bob, cat):
    here, there = room_of(ann, bob), room_of(cat)
    games = [starting.start(room, room.host) for room in (here, there)]
    for targets in (games, [here, there]):
        page = rule(
            moderator, "remove_player", targets[0], player=bob.pk, _selected_action=[t.pk for t in targets]
        )
        assert (page.text.count("done for"), page.text.count("Bob is not in")) == (1, 1)
    assert ModerationAction.objects.count() == 2
    assert not Member.objects.filter(room=there, user=bob).exists()


def test_voiding_keeps_its_reason_and_redraws_the_table(moderator, ann, bob):
    games = [won_by(ann, bob), won_by(ann, bob)]
    before = [now_at(game).revision for game in games]
    rule(moderator, "void_game", games[0], reason="Fixed")
    assert now_at(games[0]).revision > before[0]
    assert "already void" in rule(moderator, "void_game", games[0]).text
    rule(moderator, "void_results", ann, reason="Cheated")
    assert now_at(games[1]).revision > before[1]
    assert Match.objects.get(pk=games[0].pk).void_note == "Fixed"
    assert list(games[1].seats.order_by("number").values_list("void_note", flat=True)) == ["Cheated", ""]
    assert audit.verify()[1] == []


def test_the_longer_suspension_stands(moderator, ann, bob):
    first, second = (Report.objects.create(reporter=ann, subject=bob, kind="conduct") for _ in range(2))
    rule(moderator, "suspend", first, hours=0)
    assert "longer suspension" in rule(moderator, "suspend", second, hours=24, reason="Later").text
    bob.refresh_from_db()
    assert (bob.is_suspended_for_good, bob.suspension_reason) == (True, "Rude words")
    assert not Report.objects.filter(closed=False).exists()


def test_an_accounts_games_in_the_admin_are_not_a_namesakes(ann, bob):
    own = won_by(ann, bob)
    won_by(User.objects.create(username="guest-1", nickname="Ann", is_guest=True), bob)
    admin = client_of(player(is_staff=True, is_superuser=True))
    link = admin.get(f"/admin/accounts/user/{ann.pk}/change/").text.partition('">Games</a></div>')[0]
    assert list(admin.get(link.rpartition('"')[2]).context["cl"].result_list) == [own]
