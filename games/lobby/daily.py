"""Who may begin a date's deal, and who may see how it goes."""

from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from accounts.visitors import Visitor
from games.catalog import MAIN_GAME
from games.models import Deal, Match, Mode
from games.models.daily import is_secret
from games.play import creation, par
from games.rules.seal import Seal
from games.stats import daily

# A new site's calendar goes back this far. It keeps every date that has been played since.
BACK_CATALOGUE = timedelta(days=365)


def first_day() -> date:
    played = Deal.objects.order_by("day").values_list("day", flat=True)[:1]
    return min([timezone.localdate() - BACK_CATALOGUE, *played])


def game_to_go_on_with(day: date, visitor: Visitor) -> Match | None:
    """What a press leads to instead of a new game: an unfinished one, or today's only attempt."""
    games = daily.games_on(day, visitor)
    if unfinished := [game for game in games if not game.ended]:
        return unfinished[0]
    return games[0] if games and day >= timezone.localdate() else None


def begin(day: date, visitor: Visitor) -> Match:
    """The visitor's own date is played for a score, and an earlier one for practice."""
    today = timezone.localdate()
    if day > today:
        raise Refused(_("That day has not begun yet."))
    if day < first_day():
        raise Refused(_("There was no deal on that day."))
    deal = par.deal_of(day)
    with transaction.atomic():
        Deal.objects.select_for_update(no_key=True).get(day=day)  # so that two presses make one game
        if game := game_to_go_on_with(day, visitor):
            return game
        mode = Mode.DAILY if day == today else Mode.PRACTICE
        return creation.create(MAIN_GAME, mode, par.OPTIONS, [visitor, par.LEVEL], seal=deal.seal, day=day)


def is_still_secret(seal: Seal) -> bool:
    """Whether it is that of a deal which someone may still begin."""
    recent = Deal.objects.filter(day__gte=timezone.now().date() - timedelta(days=1)).defer("par_record")
    return any(is_secret(deal.day) and deal.seal.fingerprint == seal.fingerprint for deal in recent)


def has_finished(games: list[Match]) -> bool:
    """Whether someone with these games of one date may see its par, and how Hard played it."""
    return bool(games) and games[0].ended
