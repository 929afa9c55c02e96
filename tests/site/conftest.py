from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from accounts import throttle
from games import tasks
from games.models import Pulse
from tests.world import player


@pytest.fixture(autouse=True)
def fresh_site(db):
    throttle.limiter().storage.reset()
    cache.clear()


@pytest.fixture
def ann():
    return player("Ann")


@pytest.fixture
def bob():
    return player("Bob")


@pytest.fixture
def cat():
    return player("Cat")


class Clock:
    def __init__(self, traveller):
        self.skip = traveller.shift

    def run(self, seconds):
        """Time passes on a healthy site, and the sweep looks."""
        self.skip(seconds)
        for name in ("web test", "sweep"):
            Pulse.objects.update_or_create({"at": timezone.now()}, name=name)
        tasks.sweep()


@pytest.fixture
def clock():
    with time_machine.travel(datetime.now(UTC).replace(microsecond=0), tick=False) as traveller:
        yield Clock(traveller)
