from datetime import UTC, datetime

import pytest
from django.template.loader import render_to_string

from tests.world import client_of, player

UNTIL = datetime(2999, 1, 1, 23, tzinfo=UTC)
BAD = ["", "undefined", "Asia", "../../etc/passwd", "%00", "x" * 3000]


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("Asia/Tokyo", "2999-01-02 08:00 JST"), ("Asia/Calcutta", "2999-01-02 04:30 IST")]
    + [(zone, "2999-01-01 23:00 UTC") for zone in BAD],
    ids=lambda value: value[:20],
)
def test_a_suspension_ends_in_the_players_zone_or_else_in_utc(zone, shown):
    client = client_of(player(suspended_until=UNTIL))
    client.cookies["zone"] = zone
    assert shown in client.get("/").text


def test_the_note_names_utc_unless_the_zone_is_known(rf):
    for zone, noted in [("Asia/Tokyo", False), ("UTC", False), ("Nowhere", True)]:
        request = rf.get("/", headers={"cookie": f"zone={zone}"})
        assert ("UTC" in render_to_string("parts/time_zone.html", {"request": request})) == noted


def test_the_admin_stays_in_utc():
    client = client_of(player(is_staff=True, is_superuser=True))
    client.cookies["zone"] = "Asia/Tokyo"
    player(suspended_until=UNTIL)
    page = client.get("/admin/accounts/user/").text
    assert "Times are in UTC" in page
    assert "Jan. 1, 2999, 11 p.m." in page
