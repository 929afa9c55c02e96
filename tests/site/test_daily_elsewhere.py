"""How the rest of the site treats a daily deal."""

import pytest
from django.core.management import call_command

from accounts import lifecycle
from games.models import Match
from games.stats import audit
from tests.site.test_daily import press
from tests.world import client_of, now_at, play_out, player

pytestmark = pytest.mark.django_db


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
