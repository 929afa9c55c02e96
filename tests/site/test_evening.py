"""What a game night's phones offer between games."""

import re

from games.lobby import lineup, rooms, screens
from games.models import Match, Member
from tests.world import ONE_ROUND, client_of, play_out, player, room_of, words_of


def next_game_action(page):
    return re.search(r'formaction="([^"]+)"\s+data-action="next-game"', page.text)[1]


def test_the_bench_asks_for_the_next_game_from_the_ending():
    host, bob, late = player(), player(), player()
    room = room_of(host, bob, seats=2, options=ONE_ROUND)
    match = rooms.start(room, host)
    rooms.join(room, late)
    play_out(match)
    assert late.pk in lineup.next_game(room).user_ids

    phone = client_of(late)
    answer = phone.post(next_game_action(phone.get(match.get_absolute_url())))
    assert answer.url == room.get_absolute_url()
    assert Member.objects.get(room=room, user=late).wants_rematch


def test_those_who_wait_at_a_game_night_are_offered_a_face_first():
    room = room_of(host := player(), bob := player(), game_night=True)
    waiting, hosting = (client_of(each).get(room.get_absolute_url()).text for each in (bob, host))
    assert waiting.count("face-choice") == hosting.count("face-choice") == 1
    assert waiting.index("face-choice") < waiting.index('id="live"')
    assert hosting.index('id="settings"') < hosting.index("face-choice")


def test_a_guest_is_marked_on_the_podium_and_in_the_screens_tally():
    room = room_of(host := player(), player(is_guest=True), admits_guests=True, seats=2, options=ONE_ROUND)
    screens.open_for(room, host)
    play_out(rooms.start(room, host))
    room.refresh_from_db()
    page = client_of(None).get(f"/screen/{room.screen_token}/").text
    for part in (r'class="podium".*?</ol>', r'id="tally".*?</ol>'):
        assert re.search(part, page, re.S)[0].count("<small>Guest</small>") == 1
    assert re.search(rf"{host.nickname}\S* starts the next game", page)


def test_a_rooms_guest_is_offered_an_account_for_their_streak():
    for is_guest in (True, False):
        phone = client_of(player(is_guest=is_guest))
        play_out(Match.objects.get(pk=phone.post("/daily/play/").url.split("/")[2]))
        assert ("your streak comes with you" in words_of(phone.get("/daily/"))) == is_guest


def test_a_watcher_from_outside_is_led_to_the_room_for_the_next_game():
    room = room_of(host := player(), player(), seats=2, options=ONE_ROUND, watchable=True)
    match = play_out(rooms.start(room, host))
    phone = client_of(player())
    assert phone.post(next_game_action(phone.get(match.get_absolute_url()))).url == room.get_absolute_url()
