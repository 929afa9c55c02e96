"""Who may begin a date's deal, and who may see how it goes."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.catalog import MAIN_GAME
from games.kinds.daily import par, scores
from games.kinds.daily.scores import DAILY, PRACTICE
from games.models import Deal, LogEntry, Match, Result, Seat, Status, StopReason
from games.models.daily import is_secret
from games.play import creation, ending
from games.rules.record import Record
from games.store import log

# A new site's calendar goes back this far. It keeps every date that has been played since.
BACK_CATALOGUE = timedelta(days=365)


def first_day() -> date:
    played = Deal.objects.order_by("day").values_list("day", flat=True)[:1]
    return min([timezone.localdate() - BACK_CATALOGUE, *played])


def game_to_go_on_with(day: date, user_id: int | None) -> Match | None:
    """What a press leads to instead of a new game: an unfinished one, or today's only attempt."""
    games = scores.games_on(day, user_id)
    if games and day >= timezone.localdate():
        return games[0]
    return next((game for game in games if not game.ended), None)


def require_dealt(day: date) -> None:
    if day > timezone.localdate():
        raise Refused(_("That day has not begun yet."))
    if day < first_day():
        raise Refused(_("There was no deal on that day."))


def begin(day: date, user_id: int) -> Match:
    """The visitor's own date is played for a score, and an earlier one for practice."""
    require_dealt(day)
    deal, today = par.deal_of(day), timezone.localdate()
    with transaction.atomic():
        Deal.objects.select_for_update(no_key=True).get(day=day)  # so that two presses make one game
        if game := game_to_go_on_with(day, user_id):
            return game
        mode = DAILY if day == today else PRACTICE
        return creation.create(MAIN_GAME, mode, par.OPTIONS, [user_id, par.LEVEL], seal=deal.seal, day=day)


def why_secret() -> str:
    return _("A daily deal cannot be shown to others until its date has ended everywhere.")


def refuse_a_secret_deal(record: Record) -> None:
    """One that someone may still begin."""
    recent = Deal.objects.filter(day__gte=timezone.now().date() - timedelta(days=1)).defer("par_record")
    if record.seal and record.seal.fingerprint in [d.seal.fingerprint for d in recent if is_secret(d.day)]:
        raise Refused(why_secret())


def may_watch_par(day: date, games: list[Match]) -> bool:
    """It shows every round's hands, which someone who gave up has not seen, and could pass on."""
    return not is_secret(day) or any(game.status == Status.FINISHED for game in games)


def keep_one_attempt(own: QuerySet[Seat], inherited: QuerySet[Seat]) -> None:
    """Before a guest's seats join an account's. Of a date that both played, one game counts."""
    shared_days = inherited.filter(match__day__in=own.values("match__day")).values_list(
        "match__day", flat=True
    )
    for day in set(shared_days):
        ours, theirs = (
            list(seats.filter(match__day=day).select_related("match").order_by("pk"))
            for seats in (own, inherited)
        )
        scored = [seat for seat in ours if seat.match.mode == DAILY and seat.match.margin is not None]
        played = sorted((seat for seat in ours + theirs if _has_a_move(seat)), key=lambda seat: seat.pk)
        kept = (scored + played + ours)[0]
        for seat in ours + theirs:
            if seat != kept and seat.match.mode == DAILY:
                log.amend(Match.objects.filter(pk=seat.match_id), mode=PRACTICE)
                Result.objects.filter(match=seat.match_id).update(mode=PRACTICE)
                if seat not in played:
                    ending.stop(seat.match_id, StopReason.DISMISSED)


def _has_a_move(seat: Seat) -> bool:
    return LogEntry.objects.filter(match=seat.match_id, event__seat=seat.number).exists()
