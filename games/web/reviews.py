"""The coach's review of an ended game, and its grade."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.visitors import spend, user_id_of
from games.catalog import GAMES
from games.models import Match
from games.present import grades, replays, reviews, seals
from games.present.registry import PRESENTERS
from games.replay.reviews import review_of
from games.web.helpers import Request, whole_number
from games.web.replays import ended_match, sound_replay


@never_cache
def review_page(request: Request, match_id: str) -> HttpResponse:
    """`at` is the frame of a moment, and `move` the number of the move tried there."""
    match = ended_match(request, match_id)
    if not GAMES[match.game].reviewer:
        raise Http404
    spend(request, "review")
    own, replay = match.seats.of(user_id_of(request)).first(), sound_replay(match)
    presenter, lineup = PRESENTERS[match.game], replays.stored_lineup(match, own)
    names = [seat.name for seat in lineup.seats]
    seat = min(
        whole_number(request.GET.get("seat"), own.number if own else lineup.first_person), len(names) - 1
    )
    review = review_of((match.pk, match.version), replay, seat)
    tried = {whole_number(request.GET.get("at")): whole_number(request.GET.get("move"))}
    drawn = [
        presenter.draw_moment(
            moment.detail, names, f"?seat={seat}&at={moment.frame}&move=", tried.get(moment.frame)
        )
        for moment in review.moments
    ]
    context = {
        "match": match,
        "is_player": own is not None,
        "grade": own and own.number == seat and grades.shown(match.pk, own.user_id),
        "seats": lineup.seats,
        "seat": lineup.seats[seat],
        "chart": reviews.chance_chart(replay, review),
        "limits": [presenter.describe_remark(limit) for limit in review.limits],
        "moments": list(zip(review.moments, drawn, strict=True)),
        "luck": seals.luck_table(replay, names),
    }
    return render(request, "review/page.html", context)


@never_cache
def grade_part(request: Request, match_id: str) -> HttpResponse:
    """The asker's own, which a pushed ending fetches."""
    match = get_object_or_404(Match.objects.ended().of(user_id_of(request)).defer("snapshot"), pk=match_id)
    return HttpResponse(grades.draw(match.pk, user_id_of(request)))
