import json
from random import Random

import pytest

from games.bots.rainbow.entry import RAINBOW
from games.bots.self_play import play_game
from rainbow_site.cli.replay import replay
from tests.records import cases
from tests.site.presses import upload
from tests.world import PARTIAL

pytestmark = pytest.mark.django_db
EVERY_RULE = dict.fromkeys(RAINBOW.optional_rules, True) | {"rounds": 1}


@pytest.mark.parametrize(("record", "expect"), cases("house-rules"))
def test_each_worked_example_can_be_watched_to_its_end(client, record, expect):
    page = upload(client, record)
    assert page.status_code == (400 if "event" in expect else 200)
    if "event" not in expect:
        last = {"at": len(record["events"]), "hands": "all", "coach": ""}
        assert client.get(page.request["PATH_INFO"], last).status_code == 200


def test_ten_seats_in_teams_under_every_rule(client, tmp_path, capsys):
    record = play_game(RAINBOW, EVERY_RULE, ["normal"] * 10, Random(1))[0].as_json()
    page = upload(client, record)
    assert page.text.count('<th scope="row">') >= 10 and "Normal 10" in page.text
    for frame in range(0, len(record["events"]) + 5, 5):
        angle = {"at": frame, "seat": frame // 5 % 10}
        assert client.get(page.request["PATH_INFO"], angle, headers=PARTIAL).status_code == 200
    (file := tmp_path / "teams.json").write_text(json.dumps(record))
    assert replay([str(file)]) == 0
    assert " and Normal " in capsys.readouterr().out.splitlines()[0]
