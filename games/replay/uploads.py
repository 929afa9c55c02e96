"""Stores the records that people bring to watch: only what a replay reads, and only so much."""

import json
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from games.catalog import game_of
from games.models import Lock, Upload
from games.rules.record import Record, check_size
from games.store.slow import giving_way

# Past either, the oldest uploads make room.
BYTES_A_BROWSER, BYTES_IN_ALL = 5 * 2**20, 200 * 2**20
SMALLEST_SHARE = 10_000  # so that the number of rows is bounded too
LONGEST_TEXT, LONGEST_LIST, DEEPEST_LIST = 40, 108, 2
SHARED_KEYS = ("type", "seat", "by", "holder", "reason")


def without_padding(record: Record) -> str:
    """Of a record that folds. Raises BadRecord if it is too large even so."""
    keys = {*SHARED_KEYS, *game_of(record).record_keys}
    lean = replace(
        record,
        players=tuple(replace(p, name=_cut(p.name), cpu=_cut(p.cpu)) for p in record.players),
        rules=_only(keys, record.rules),
        events=[_only(keys, event) for event in giving_way(record.events)],
    )
    text = json.dumps(lean.as_json(), separators=(",", ":"), ensure_ascii=False)
    check_size(len(text.encode()))
    return text


@transaction.atomic
def keep(text: str, browser: str) -> Upload:
    Lock.hold("uploads")
    upload = Upload.objects.create(text=text, size=max(len(text.encode()), SMALLEST_SHARE), browser=browser)
    _make_room(Upload.objects.filter(browser=browser), BYTES_A_BROWSER)
    _make_room(Upload.objects.all(), BYTES_IN_ALL)
    return upload


def _make_room(uploads: QuerySet[Upload], limit: int) -> None:
    for created_at, size in uploads.order_by("-created_at").values_list("created_at", "size"):
        if (limit := limit - size) < 0:
            uploads.filter(created_at__lte=created_at).only("pk").delete()
            return


def _only(keys: Collection[str], fields: dict[str, Any]) -> dict[str, Any]:
    return {key: _cut(value) for key, value in fields.items() if key in keys}


def _cut(value: Any, depth: int = 0) -> Any:
    """A known key may hold padding too, in an event whose rule ignores it."""
    if isinstance(value, list):
        return [_cut(each, depth + 1) for each in value[:LONGEST_LIST]] if depth < DEEPEST_LIST else []
    if isinstance(value, str):
        # JSON may spell half a character, which no page can hold.
        return value[:LONGEST_TEXT].encode(errors="replace").decode()
    return {} if isinstance(value, dict) else value
