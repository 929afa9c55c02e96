"""The drill's work inside the site's database."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import guests
from games.bots.rainbow.entry import RAINBOW
from games.kinds.cpu.games import against_cpus
from games.models import LogEntry, Match, Status
from games.present.names import seat_names
from games.replay.records import record_of
from games.rules.record import states


@transaction.atomic
def plant_corrupt_game() -> str:
    match = against_cpus(guests.create("", "127.0.0.1").pk, RAINBOW, {}, ["normal"])
    LogEntry.objects.filter(match=match).update(event={"type": "nonsense"})
    Match.objects.filter(pk=match.pk).update(snapshot=b"", due_at=timezone.now())
    return match.pk


def check(path: str, corrupt: str) -> dict[str, Any]:
    ledger = json.loads(Path(path).read_text())
    faults = [] if Match.objects.get(pk=corrupt).stuck else ["the corrupt game was not set aside"]
    Match.objects.filter(pk=corrupt).delete()
    faults += [
        f"game {pk} has vanished" for pk in ledger["versions"] if not Match.objects.filter(pk=pk).exists()
    ]
    for match in Match.objects.all():
        seen, acknowledged = ledger["versions"].get(match.pk, 0), ledger["acknowledged"].get(match.pk, {})
        faults += [f"game {match.pk}: {fault}" for fault in _faults(match, seen, acknowledged)]
    moves = sum(map(len, ledger["acknowledged"].values()))
    return {"games": Match.objects.count(), "acknowledged_moves": moves, "faults": faults}


def _faults(match: Match, seen: int, acknowledged: dict[str, Any]) -> Iterator[str]:
    if match.status != Status.FINISHED:
        yield f"is {match.status}"
        return
    if match.version < seen:
        yield f"players saw {seen} events, and {match.version} are stored"
    record = record_of(match, seat_names(match))
    stored = {}
    for state, event in zip(states(RAINBOW.rules, record), record.events, strict=False):
        if event.get("by"):
            yield f"the {event['by']} moved for a player"
        elif event["type"] in ("play", "draw", "keep") and not record.players[event["seat"]].cpu:
            stored[str(state.prompt)] = (event["type"], sorted(event.get("cards", [])))
    sent = {prompt: (move["do"], sorted(move.get("cards", []))) for prompt, move in acknowledged.items()}
    yield from (f"the move at prompt {p} was lost" for p in sent if stored.get(p) != sent[p])
    yield from (f"nobody made the move at prompt {p}" for p in stored if p not in sent)
