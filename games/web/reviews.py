"""The coach's review of an ended game."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.refusals import Refused
from accounts.visitors import visitor_of
from games.catalog import GAMES
from games.lobby import access
from games.models import Match
from games.present import replays, reviews, seals
from games.present.registry import PRESENTERS
from games.replay import library
from games.replay.reviews import review_of
from games.rules.record import BadRecord
from games.web.helpers import Request, whole_number


@never_cache
def review_page(request: Request, match_id: str) -> HttpResponse:
    """`at` is the frame of a moment, and `move` the number of the move tried there."""
    match = get_object_or_404(Match.objects.defer("snapshot").prefetch_related("seats__user"), pk=match_id)
    if not (access.may_see_replay(match, visitor_of(request), request.user) and GAMES[match.game].reviewer):
        raise Http404
    own = match.seats.of(visitor_of(request)).first()
    try:
        replay = library.stored_replay(match)
    except BadRecord:
        raise Refused(_("This game’s log is damaged, so it cannot be shown.")) from None
    presenter, lineup = PRESENTERS[match.game], replays.stored_lineup(match, own)
    names = [seat.name for seat in lineup.seats]
    seat = min(whole_number(request.GET.get("seat"), own.number if own else lineup.first_person), len(names) - 1)
    review = review_of((match.pk, match.version), replay, seat)
    tried = {whole_number(request.GET.get("at")): whole_number(request.GET.get("move"))}
    drawn = [
        presenter.draw_moment(moment.detail, names, f"?seat={seat}&at={moment.frame}&move=", tried.get(moment.frame))
        for moment in review.moments
    ]
    context = {
        "match": match,
        "is_player": own is not None,
        "seats": lineup.seats,
        "seat": lineup.seats[seat],
        "chart": reviews.chance_chart(replay, review),
        "limits": [presenter.describe_remark(limit) for limit in review.limits],
        "moments": list(zip(review.moments, drawn, strict=True)),
        "luck": seals.luck_table(replay, names),
    }
    return render(request, "review/page.html", context)
