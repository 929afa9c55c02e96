"""Watching ended games and uploaded records."""

from typing import Any

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.refusals import Refused
from accounts.visitors import browser_of, spend, user_id_of
from games.kind import KINDS
from games.lobby import access
from games.models import Match, Upload
from games.present import export, replays, seals
from games.present.move_form import in_words
from games.present.names import seat_names
from games.present.registry import PRESENTERS
from games.replay import library, uploads
from games.replay.frames import Replay, replay_of
from games.replay.records import marked_record_of
from games.rules import record as records
from games.rules.protocol import BrokenSeal
from games.rules.record import BadRecord
from games.store.slow import LongList, giving_way, release_connection
from games.web.helpers import Request, shareable_url, whole_number

POSITION = ("at", "seat", "hands")


@never_cache
def replay_page(request: Request, match_id: str) -> HttpResponse:
    match = ended_match(request, match_id)
    own = match.seats.of(user_id_of(request)).first()
    replay, lineup = sound_replay(match), replays.stored_lineup(match, own)
    context = {
        "match": match,
        "kind": match.kind,
        "is_player": own is not None,
        "address": shareable_url(request, request.path),
    }
    return watch(request, replay, lineup, own.number if own else lineup.first_person, context)


@never_cache
def record(request: Request, match_id: str) -> HttpResponse:
    match = ended_match(request, match_id)
    headers = {"Content-Disposition": f'attachment; filename="{match.game}-{match.pk}.json"'}
    data = marked_record_of(match, seat_names(match)).as_json()
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})


@require_POST
def share(request: Request, match_id: str) -> HttpResponse:
    own = Match.objects.ended().of(user_id_of(request)).filter(pk=match_id)
    match, shared = get_object_or_404(own.defer("snapshot")), request.POST.get("shared") == "on"
    if shared and match.secrecy:
        raise Refused(match.secrecy)
    own.update(shared=shared)
    position = {name: request.GET[name] for name in POSITION if name in request.GET}
    return redirect(reverse("replay", args=[match_id], query=position))


def upload(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "replay/upload.html")
    spend(request, "upload")
    release_connection()
    if (file := request.FILES.get("record")) is None:
        return render(request, "replay/upload.html", {"reason": _("Choose a file.")}, status=400)
    try:
        records.check_size(file.size or 0)
        sound = replay_of(records.parse(file.read(), giving_way)).record
        for kind in KINDS.values():
            kind.parts.check_upload(sound)
        text = uploads.without_padding(sound)
    except Refused as refusal:
        return render(request, "replay/upload.html", {"reason": refusal}, status=400)
    except BadRecord as fault:
        context = {"reason": in_words(fault.cause), "event": fault.event}
        file.seek(0)
        if fault.event is None and export.is_an_export(file.read()):
            context["reason"] = _(
                "This file is the download of an account’s data, not one game’s record. "
                "Open the game from History to watch it, or to download its record."
            )
        return render(request, "replay/upload.html", context, status=400)

    return redirect("uploaded", uploads.keep(text, browser_of(request)).pk)


def uploaded(request: Request, upload_id: str) -> HttpResponse:
    if not Upload.objects.filter(pk=upload_id).exists():
        raise Http404
    replay = library.uploaded_replay(upload_id)
    lineup = replays.uploaded_lineup(replay)
    return watch(request, replay, lineup, lineup.first_person, {})


def watch(
    request: Request, replay: Replay, lineup: replays.Lineup, seat: int, context: dict[str, Any]
) -> HttpResponse:
    """`at` counts events. The scrubber sends `step`, which counts the frames worth showing."""
    presenter = PRESENTERS[replay.game.slug]
    names = [seat.name for seat in lineup.seats]
    seat = min(whole_number(request.GET.get("seat"), seat), len(names) - 1)
    face_up = request.GET.get("hands") == "all"
    frame = replay.stops[min(whole_number(request.GET.get("step")), len(replay.stops) - 1)]
    frame = whole_number(request.GET.get("at"), frame)
    if 0 < (round_number := whole_number(request.GET.get("round"))) <= len(replay.round_starts):
        frame = replay.round_starts[round_number - 1]
    context |= {"seat": seat, "face_up": face_up, "angle": f"seat={seat}" + "&hands=all" * face_up}
    if "coach" in request.GET:
        spend(request, "review")
        release_connection()
        context["advice"] = LongList(
            (remark, presenter.describe_remark(remark.detail)) for remark in giving_way(replay.remarks(seat))
        )
        if request.htmx:
            return render(request, "replay/coach.html", context)
    context |= replays.frame_context(replay, lineup, frame, seat, face_up)
    if request.htmx:
        return render(request, "replay/frame.html", context)
    context |= {
        "presenter": presenter,
        "names": names,
        "lineup": lineup,
        "position": f"?at={context['frame']}&{context['angle']}",
        "has_coach": replay.game.coach is not None,
        "rounds": range(1, len(replay.round_starts) + 1),
        "chart": replays.score_chart(replay, lineup),
        "seal": replay.record.seal,
        "luck": seals.luck_table(replay, names),
        "coached": "coach" in request.GET,
    }
    return render(request, "replay/page.html", context)


def sound_replay(match: Match) -> Replay:
    try:
        return library.stored_replay(match)
    except BadRecord as fault:
        if isinstance(fault.cause, BrokenSeal):
            raise Refused(_("This game does not match its seal.")) from None
        raise Refused(_("This game’s log is damaged, so it cannot be shown.")) from None


def ended_match(request: Request, match_id: str) -> Match:
    match = get_object_or_404(Match.objects.defer("snapshot").prefetch_related("seats__user"), pk=match_id)
    if not access.may_see_replay(match, user_id_of(request), request.user):
        raise Http404
    if match.secrecy and not access.is_player(match, user_id_of(request)):
        raise Refused(match.secrecy)
    return match
