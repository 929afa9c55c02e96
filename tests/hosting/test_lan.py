"""`--lan`, on made-up adapters. Nothing here listens or connects."""

import socket

import ifaddr
import pytest
from django.test import Client

from games.lobby import screens
from games.sockets.page import _is_same_origin
from rainbow_site import addresses
from rainbow_site.cli import serve

LAPTOP = [
    ("lo", "127.0.0.1", 8),
    ("tun0", "10.8.0.2", 24),
    ("docker0", "172.17.0.1", 16),
    ("wlan0", ("fe80::1", 0, 3), 64),
    ("wlan0", ("fd00:0::20", 0, 0), 64),
    ("wlan0", "192.168.1.20", 24),
]
HOSTS = ["192.168.1.20", "[fd00::20]", "172.17.0.1", "10.8.0.2", "kitchen.local"]


@pytest.fixture
def plug_in(db, monkeypatch, settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL, settings.LAN_URL = [], "", ""
    settings.OTHER_LAN_URLS = []
    monkeypatch.setattr(addresses, "_is_connected", lambda ip: True)
    monkeypatch.setattr(socket, "gethostname", lambda: "Kitchen.local")

    def plug_in(adapters):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        (("utun3", "192.168.9.2", 24), ("en0", "10.0.1.5", 24)),
        (("bridge100", "192.168.64.1", 24), ("en0", "10.0.1.5", 24)),
        (("bridge101", "192.168.65.1", 24), ("en5", "10.0.1.5", 24)),
        (("office", "192.168.9.2", 32), ("en0", "172.20.10.2", 28)),
        (("eth0", "192.168.0.4", 24), ("wlp2s0", "10.42.0.1", 24)),
        (("other", "100.64.0.9", 10), ("eth0", "10.0.0.4", 24)),
        (("Intel(R) Wi-Fi 6", "169.254.3.3", 16), ("Realtek PCIe GbE", "10.0.0.4", 24)),
        (
            ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1", 20),
            ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1", 24),
        ),
    ],
)
def test_the_address_that_a_phone_reaches_comes_first(plug_in, worse, better):
    plug_in([worse, better])
    assert [each.host for each in addresses.network_addresses()] == [better[1], worse[1]]


def test_it_shows_the_best_with_a_qr_code_and_lists_the_rest(plug_in, settings, capsys):
    plug_in(LAPTOP)
    serve.announce("127.0.0.1", 8000, serve.open_to_network(8000))
    printed = capsys.readouterr().out
    assert settings.PUBLIC_URL == settings.LAN_URL == "http://192.168.1.20:8000"
    assert "█" in printed
    assert [host for host in HOSTS if f"http://{host}:8000/" not in printed] == []
    assert "fe80" not in printed


@pytest.mark.parametrize("host", HOSTS)
def test_pages_forms_and_sockets_work_on_each_address(plug_in, host):
    plug_in(LAPTOP)
    serve.open_to_network(8000)
    headers = {"host": f"{host}:8000", "origin": f"http://{host}:8000"}
    client = Client(enforce_csrf_checks=True, headers=headers)
    token = client.get("/").cookies["rainbow_csrf"].value
    assert client.post("/language/", {"language": "ja", "csrfmiddlewaretoken": token}).status_code == 302
    assert _is_same_origin({"headers": [(name.encode(), value.encode()) for name, value in headers.items()]})
    assert client.get("/", headers={"host": "192.168.1.21:8000"}).status_code == 400


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        ("10.8.0.2", "10.8.0.2"),
        ("http://10.8.0.2:8000/", "10.8.0.2"),
        ("TUN0", "10.8.0.2"),
        (" Kitchen.local", "kitchen.local"),
        ("fd00::20", "[fd00::20]"),
    ],
)
def test_the_host_chooses_what_is_shown(plug_in, settings, typed, host):
    plug_in(LAPTOP)
    serve.open_to_network(8000, typed)
    assert settings.PUBLIC_URL == settings.LAN_URL == f"http://{host}:8000"


def test_an_address_that_is_not_ours_and_no_network_are_refused(plug_in):
    plug_in(LAPTOP)
    with pytest.raises(SystemExit, match=r"Choose from 192\.168\.1\.20"):
        serve.open_to_network(8000, "192.168.1.2")
    plug_in(LAPTOP[:1])
    with pytest.raises(SystemExit, match="not on a network"):
        serve.open_to_network(8000)


def test_behind_a_tls_proxy_no_plain_address_is_offered(plug_in, settings):
    plug_in(LAPTOP)
    settings.PUBLIC_URL, settings.SECURE_SSL_REDIRECT = "https://play.example.org", True
    serve.open_to_network(8000)
    assert (settings.PUBLIC_URL, settings.LAN_URL) == ("https://play.example.org", "")


def test_a_disconnected_adapters_old_address_comes_last(plug_in, monkeypatch):
    plug_in([("Intel(R) Wi-Fi 6", "192.168.1.20", 24), ("Realtek PCIe GbE", "10.0.0.4", 24)])
    monkeypatch.setattr(addresses, "_is_connected", lambda ip: str(ip) == "10.0.0.4")
    assert addresses.network_addresses()[0].host == "10.0.0.4"


def test_the_shared_screen_offers_the_other_addresses_and_no_strangers(plug_in, settings):
    plug_in(LAPTOP)
    serve.open_to_network(8000)
    tv = Client(headers={"host": "kitchen.local:8000"})
    path = f"/screen/{screens.open_game_night('tv', '').screen_token}/"
    assert "http://10.8.0.2:8000" in tv.get(path).context["other_addresses"]
    for asked in ("http://10.8.0.2:8000", "http://example.org"):
        page = tv.get(path, {"address": asked}, follow=True)
        assert page.context["link"].startswith("http://10.8.0.2:8000/r/")
    assert "http://192.168.1.20:8000" in page.context["other_addresses"]
