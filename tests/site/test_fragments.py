"""Slots are only a quicker way to the same page, and cannot be misused in silence."""

from random import Random

import pytest
from django.template import Engine, TemplateSyntaxError
from django.utils import translation
from django.utils.autoreload import file_changed

from games.catalog import GAMES
from games.present import fragments, tables
from games.present.scene import live_scene
from games.store.table import Table, TableSeat
from scripts.measure.drawing import plain_rendering
from tests.random_play import PLAYSTYLES, random_steps


def drawings(slug):
    game, drawn = GAMES[slug], []
    for options in PLAYSTYLES[slug].options(2)[:2]:
        seats = [TableSeat(0, user_id=1, nickname="<Ann>  &"), TableSeat(1, cpu="hard")]
        for _, state in list(random_steps(game, options, 2, Random(1)))[::-5]:
            waiting = game.rules.waiting(state)
            table = Table("id", slug, "room", seats, state, options, status="live" if waiting else "finished")
            drawn += [" ".join(tables.draw(live_scene(table, me)).split()) for me in (seats[0], None)]
    return drawn


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("slug", GAMES)
def test_every_table_is_as_plain_rendering_gives_it(slug, language, clock):
    with translation.override(language):
        quick = drawings(slug)
        with plain_rendering():
            assert drawings(slug) == quick
    assert len(set(quick)) > 20


@pytest.fixture
def template(monkeypatch):
    engine, source = Engine.get_default(), []
    monkeypatch.setattr(engine, "get_template", lambda name: engine.from_string(source[-1]))
    fragments.clear_caches()
    yield source.append
    fragments.clear_caches()


@pytest.mark.parametrize(
    "misuse",
    [
        "{% if n %}some{% endif %}",
        "{% if n > 1 %}many{% endif %}",
        "{{ n|upper }}",
        "{{ n }}",
        '{% filter upper %}{% slot "n" %}{% endfilter %}',
        "{% blocktranslate %}{{ n }} cards{% endblocktranslate %}",
    ],
)
def test_a_slot_cannot_be_tested_filtered_or_printed_as_a_variable(template, misuse):
    template(misuse)
    with pytest.raises(TemplateSyntaxError, match="only in a plain slot tag"):
        fragments.fragment("any", {"n": 0})


def test_an_edited_template_shows_under_runserver(template, settings):
    template("old")
    assert fragments.fragment("any") == "old"
    template("new")
    file_changed.send(None, file_path=settings.TEMPLATES[0]["DIRS"][0] / "any")
    assert fragments.fragment("any") == "new"
