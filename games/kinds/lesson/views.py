from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.catalog import MAIN_GAME
from games.models import Match
from games.play import creation
from games.web.helpers import new_games_player

LESSON = "lesson"
PACE = 2.5  # the CPU takes its time, so that each tip can be read


@require_POST
def learn(request: HttpRequest) -> HttpResponse:
    return redirect(guided_game(new_games_player(request)))


@transaction.atomic
def guided_game(user_id: int) -> Match:
    lesson = MAIN_GAME.lesson
    assert lesson
    Match.objects.of(user_id).filter(mode=LESSON).delete()
    return creation.create(MAIN_GAME, LESSON, lesson.OPTIONS, [user_id, "easy"], lesson.OPENING, pace=PACE)
