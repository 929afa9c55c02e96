"""Pushes between processes, each played here by a layer of its own."""

import asyncio
from contextlib import closing

import pytest
from redis import Redis

from rainbow_site.layer import PATIENCE_SECONDS, RedisChannelLayer
from scripts.harness.processes import Process, accepts, free_port
from tests.hosting.loops import run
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


@pytest.fixture
def worker(redis):
    """A process with no sockets."""
    return RedisChannelLayer(redis.url)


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


def subscribed(redis, count):
    with Redis.from_url(redis.url) as client:
        return client.pubsub_numsub("rainbow.table")[0][1] >= count


async def until_heard(sender, layer, channel, kind):
    """A push may be lost while a line is being replaced."""
    while layer.channels[channel].empty():
        sender.publish("table", {"type": kind})
        await asyncio.sleep(0.2)
    return await heard(layer, channel)


def test_a_push_reaches_this_process_once_and_the_others_too(redis, worker):
    async def story():
        here, mine = await listening(redis.url)
        there, theirs = await listening(redis.url)
        await until(lambda: subscribed(redis, 2))
        here.publish("table", {"type": "first"})
        assert await heard(there, theirs) == "first"
        there.publish("table", {"type": "second"})
        assert [await heard(here, mine), await heard(here, mine)] == ["first", "second"]
        await there.forget(theirs, ["table"])
        await until(lambda: not subscribed(redis, 2))
        there.publish("table", {"type": "from outside"})
        assert await heard(here, mine) == "from outside"
        worker.publish("table", {"type": "from a worker"})
        assert await heard(here, mine) == "from a worker"

    run(story())


def test_pushes_cross_again_after_redis_restarts(redis, worker):
    async def story():
        here, mine = await listening(redis.url)
        await until(lambda: subscribed(redis, 1))
        redis.kill()
        here.publish("table", {"type": "while away"})
        assert await heard(here, mine) == "while away"
        redis.start()
        async with asyncio.timeout(30):
            assert await until_heard(worker, here, mine, "back") == "back"

    run(story())


def test_only_a_push_that_is_made_up_for_skips_redis_and_only_while_no_other_process_listens(redis):
    async def story():
        here, _ = await listening(redis.url)
        await until(lambda: here.listeners.get("table") == [1])
        there, theirs = await listening(redis.url)
        await until(lambda: there.listeners.get("table") == [2] and here.listeners["table"] != [1])
        here.publish("table", {"type": "table.changed"})
        assert await heard(there, theirs) == "table.changed"
        here.listeners["table"] = [1]  # as if the newcomer's greeting were still on its way
        here.publish("table", {"type": "table.changed"})
        here.publish("table", {"type": "access.changed"})
        assert await heard(there, theirs) == "access.changed"

    run(story())


def test_a_line_to_redis_that_goes_silent_is_replaced(redis, worker):
    async def story(proxy):
        here, mine = await listening(proxy.url.replace("http", "redis"))
        await until(lambda: subscribed(redis, 1))
        proxy.go_silent()
        await until(lambda: subscribed(redis, 2) or len(proxy.open) > len(proxy.dead))
        async with asyncio.timeout(30):
            assert await until_heard(worker, here, mine, "back") == "back"

    with closing(Proxy(redis.port)) as proxy:
        run(story(proxy))


def test_a_quiet_line_to_redis_is_kept(redis):
    async def story():
        here, _ = await listening(redis.url)
        backlog = here.owed
        await asyncio.sleep(PATIENCE_SECONDS + 2)
        assert here.owed is backlog  # a new line starts a new one

    run(story())


def test_a_user_with_no_channel_rights_is_logged_once_and_by_its_cause(redis, caplog):
    with Redis.from_url(redis.url) as client:
        client.execute_command("ACL", "SETUSER", "site", "on", ">secret", "~*", "resetchannels", "+@all")

    async def story():
        here, mine = await listening(redis.url.replace("//", "//site:secret@"))
        for _ in range(3):
            await until(lambda backlog=here.owed: here.owed is not backlog)
        here.publish("table", {"type": "local"})
        assert await heard(here, mine) == "local"

    run(story())
    (line,) = [record.getMessage() for record in caplog.records if record.name == "rainbow_site.layer"]
    assert "no permissions" in line.lower() and "channel" in line
