from random import Random

from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from games.catalog import MAIN_GAME
from games.kind import PAUSE_SECONDS, Kind, Parts, nothing, register
from games.models import Status
from games.play import creation
from games.web.helpers import new_games_player

OPENING = {"type": "position", "hands": [["r1"], ["b2", "b3"]], "top": "r7"}


@require_POST
def sprint(request, table=None):
    seats = [new_games_player(request), "easy"]
    return redirect(creation.create(MAIN_GAME, "sprint", {"rounds": 1}, seats, OPENING))


urlpatterns = [path("sprint/", sprint, name="sprint")]

register(
    Kind(
        slug="sprint",
        name="Sprint",
        with_others=False,
        awaits_arrival=False,
        has_results=True,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=lambda seat: True,
        script=nothing,
        dice=lambda table: Random(table.prompt),
        rest=lambda table: PAUSE_SECONDS,
        secrecy=lambda match: (
            None if match.status == Status.FINISHED else "Nobody sees a sprint that was given up."
        ),
        on_end=nothing,
        cost_of_leaving=lambda board: "The sprint is over.",
        cost_of_dismissing=nothing,
        rematch_label="Sprint again",
        rematch=sprint,
        parts=Parts(urls=__name__, templates="sprint"),
    )
)
