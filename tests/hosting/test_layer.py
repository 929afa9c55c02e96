"""Pushes between processes, each played here by a layer of its own."""

import asyncio
from contextlib import closing

import pytest

from rainbow_site.layer import RedisChannelLayer
from scripts.harness.processes import Process, accepts, free_port
from tests.hosting.test_compat import run
from tests.live.proxy import Proxy


@pytest.fixture
def redis(needs_stores, tmp_path):
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    server = Process(command, tmp_path / "redis.log", lambda: accepts(port), cwd=tmp_path)
    server.port, server.url = port, f"redis://127.0.0.1:{port}/0"
    server.start()
    yield server
    server.kill()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def listening(url, group="table"):
    layer = RedisChannelLayer(url)
    await layer.group_add(group, channel := await layer.new_channel())
    return layer, channel


async def heard(layer, channel):
    return (await asyncio.wait_for(layer.receive(channel), 30))["type"]


def test_redis_is_left_out_only_while_no_other_process_hears_the_group(redis):
    async def story():
        here, mine = await listening(redis.url)
        await until(lambda: "table" in here.alone_in)
        here.publish("table", {"type": "alone"})
        assert await heard(here, mine) == "alone"

        there, theirs = await listening(redis.url)
        await until(lambda: "table" not in here.alone_in)
        here.publish("table", {"type": "first"})
        assert await heard(there, theirs) == "first"
        there.publish("table", {"type": "second"})
        assert [await heard(here, mine), await heard(here, mine)] == ["first", "second"]

        await there.forget(theirs, ["table"])
        await until(lambda: "table" in here.alone_in)
        there.publish("table", {"type": "from outside"})
        assert await heard(here, mine) == "from outside"
        RedisChannelLayer(redis.url).publish("table", {"type": "from a worker"})
        assert await heard(here, mine) == "from a worker"

    run(story())


def test_pushes_cross_again_after_redis_restarts(redis):
    async def story():
        here, mine = await listening(redis.url)
        await until(lambda: "table" in here.alone_in)
        redis.kill()
        await until(lambda: not here.alone_in)
        here.publish("table", {"type": "while away"})
        assert await heard(here, mine) == "while away"
        redis.start()
        await until(lambda: "table" in here.alone_in)
        RedisChannelLayer(redis.url).publish("table", {"type": "back"})
        assert await heard(here, mine) == "back"

    run(story())


def test_only_a_push_that_is_made_up_for_skips_redis(redis):
    async def story():
        here, _ = await listening(redis.url, "other")
        there, theirs = await listening(redis.url)
        await until(lambda: here.alone_in and there.alone_in)
        here.alone_in.add("table")  # as if the newcomer's greeting were still on its way
        here.publish("table", {"type": "table.changed"})
        here.publish("table", {"type": "access.changed"})
        assert await heard(there, theirs) == "access.changed"

    run(story())


def test_a_line_to_redis_that_goes_silent_is_replaced(redis, monkeypatch):
    monkeypatch.setattr("rainbow_site.layer.PATIENCE_SECONDS", 1)

    async def story(proxy):
        here, mine = await listening(proxy.url.replace("http", "redis"))
        await until(lambda: here.alone_in)
        proxy.go_silent()
        worker = RedisChannelLayer(redis.url)
        # Redis still counts the old line.
        await until(lambda: worker.publisher.pubsub_numsub("rainbow.table")[0][1] >= 2)
        worker.publish("table", {"type": "back"})
        assert await heard(here, mine) == "back"

    with closing(Proxy(redis.port)) as proxy:
        run(story(proxy))


def test_a_quiet_line_to_redis_is_kept(redis):
    async def story():
        here, _ = await listening(redis.url)
        await until(lambda: here.alone_in)
        line = here.commands
        await until(lambda: here.publisher.info("commandstats").get("cmdstat_ping", {}).get("calls", 0) >= 2)
        assert here.commands is line

    run(story())
