from datetime import UTC, datetime, time, timedelta
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.db.models.functions import Length


def correct_results(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Lock, results = apps.get_model("games", "Lock"), apps.get_model("games", "Result").objects.using(alias)
    unearned = results.exclude(mode="random").filter(Q(seat__left=True) | Q(match__stop_reason="abandoned"))
    ranked = set(unearned.exclude(board="").exclude(user=None).values_list("user", flat=True))
    # The worker, or `verify`, then works out these players' leaderboard rows again.
    Lock.objects.using(alias).bulk_create(
        [Lock(f"owed standing {pk}") for pk in ranked], ignore_conflicts=True
    )
    unearned.delete()
    results.filter(seat__left=True).update(points=0, best_round=0)


def keep_one_daily_attempt(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Match, Seat, Result, LogEntry = (
        apps.get_model("games", name).objects.using(alias) for name in ("Match", "Seat", "Result", "LogEntry")
    )

    def make_practice(match: Any) -> None:
        match.mode = "practice"
        Match.filter(pk=match.pk).update(mode="practice")
        Result.filter(match=match).update(mode="practice")

    def has_a_move(seat: Any) -> bool:
        return LogEntry.filter(match=seat.match_id, event__seat=seat.number).exists()

    seats = Seat.filter(match__day__isnull=False, cpu="").select_related("match").defer("match__snapshot")
    in_order = list(seats.order_by("user", "guest", "match__day", "pk"))
    for (_user, _token, day), group in groupby(in_order, lambda s: (s.user_id, s.guest, s.match.day)):
        own, seed_is_public = list(group), datetime.combine(day, time(), UTC) + timedelta(days=1, hours=12)
        for seat in own:
            if (
                seat.match.mode == "daily"
                and seat.match.finished_at
                and seat.match.finished_at >= seed_is_public
            ):
                make_practice(seat.match)
        if len(own) > 1:
            scored = [
                s for s in own if s.match.mode == "daily" and s.match.margin is not None and not s.as_guest
            ]
            kept = (scored or list(filter(has_a_move, own)) or own)[0]
            for seat in own:
                if seat != kept and seat.match.mode == "daily":
                    make_practice(seat.match)


def let_paused_rooms_wait(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    waited_for = matches.filter(
        status="paused", clock=0, room__isnull=False, seats__cpu="", seats__left=False
    )
    matches.filter(pk__in=list(waited_for.values_list("pk", flat=True))).update(due_at=None)


def weigh_uploads(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Upload").objects.using(schema_editor.connection.alias).update(
        size=Length("text")
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0011_seat_moves_and_upload_sizes")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (correct_results, keep_one_daily_attempt, let_paused_rooms_wait, weigh_uploads)
    ]
