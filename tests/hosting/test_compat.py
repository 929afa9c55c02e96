"""What rainbow_site/compat relies on in its libraries. Daphne's part is in test_bodies and test_listening."""

import asyncio
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from asgiref.testing import ApplicationCommunicator
from celery.exceptions import WorkerShutdown
from celery.worker import state
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.test import AsyncRequestFactory
from kombu.connection import Connection

from rainbow_site.celery import app
from rainbow_site.compat import celery_runtime
from rainbow_site.compat.channels_consumer import LeanConsumer
from rainbow_site.compat.django_handler import OneHopHandler
from scripts.harness.site import ROOT


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may keep a loop in this one
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("library", ["celery", "channels", "daphne", "django"])
def test_each_library_is_pinned_to_a_minor_version(library):
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    low, high = (
        next(r for r in required if r.split(">=")[0].split("[")[0] == library).split(">=")[1].split(",<")
    )
    major, minor = low.split(".")[:2]
    assert high == f"{major}.{int(minor) + 1}"


class Echo(AsyncWebsocketConsumer):
    groups = ["echo"]

    async def receive(self, text_data):
        await self.channel_layer.group_send("echo", {"type": "heard", "text": text_data})

    async def heard(self, message):
        await self.send(message["text"])


@pytest.mark.parametrize("consumer", [Echo, type("LeanEcho", (Echo, LeanConsumer), {})])
def test_the_lean_loop_talks_as_the_stock_one_does(consumer, settings, db):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "rainbow_site.layer.LocalChannelLayer"}}

    async def talk():
        socket, answers = ApplicationCommunicator(consumer.as_asgi(), {"type": "websocket"}), []
        for message in ({"type": "websocket.connect"}, {"type": "websocket.receive", "text": "hello"}):
            await socket.send_input(message)
            answers.append(await socket.receive_output(30))
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(30)
        return answers[0]["type"], answers[1]["text"], get_channel_layer().groups

    assert run(talk()) == ("websocket.accept", "hello", {})


def test_every_middleware_runs_on_one_thread_off_the_loop(settings):
    settings.MIDDLEWARE = [f"{__name__}.noting_thread"] * 2
    request = AsyncRequestFactory().get("/manifest.webmanifest")
    request.threads = []

    async def ask():
        return await OneHopHandler().get_response_async(request), threading.get_ident()

    response, loop_thread = run(ask())
    assert (response.status_code, len(request.threads), len(set(request.threads) - {loop_thread})) == (
        200,
        2,
        1,
    )


def noting_thread(get_response):
    return lambda request: request.threads.append(threading.get_ident()) or get_response(request)


def test_the_worker_reconnects_through_the_class_that_does_not_back_off():
    with patch.object(Connection, "ensure_connection") as ensure:
        app.connection_for_read().ensure_connection(interval_step=2)
    assert ensure.call_args.kwargs == {"interval_start": 1, "interval_step": 0}


def test_beat_asks_adjust_how_long_to_sleep():
    scheduler = celery_runtime.SleepingScheduler(app)
    with patch.object(scheduler, "adjust", return_value=0.123), patch.object(scheduler, "is_due") as is_due:
        is_due.return_value = (False, 1)
        assert scheduler.tick() == 0.123


def test_a_worker_stops_when_asked(monkeypatch):
    monkeypatch.setattr(state, "should_stop", None)
    celery_runtime.ask_worker_to_stop()
    with pytest.raises(WorkerShutdown):
        state.maybe_shutdown()
