"""The addresses at which other devices can reach this machine. Finding them needs no route to anywhere."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

WIFI = re.compile(r"^(wl|ap\d|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# VPNs, containers and virtual machines, as Linux, macOS and Windows name their adapters.
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|[cg]pd|cscotun|br-|veth|virbr|lx[cd]br|cni|vmnet|vboxnet)"
    r"|^(bridge1\d\d|vnic|vmenet|awdl|llw)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hamachi|anyconnect|docker|podman|virtual",
    re.IGNORECASE,
)
HOME_NETWORKS = [ip_network(block) for block in ("192.168.0.0/16", "172.16.0.0/12", "10.0.0.0/8")]


@dataclass(frozen=True)
class Address:
    host: str  # as a URL spells it
    adapter: str = ""


def url_host(host: str) -> str:
    """As a browser sends it: lower case and ASCII, with an IPv6 address shortened and in brackets."""
    host = host.strip("[]")
    return f"[{IPv6Address(host)}]" if ":" in host else host.encode("idna").decode().lower()


def http_url(host: str, port: int) -> str:
    return f"http://{url_host(host)}" + ("" if port == 80 else f":{port}")


def network_addresses() -> list[Address]:
    """The one that a phone in the same room most likely reaches comes first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            ip = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            # Browsers cannot open a link-local IPv6 address.
            if not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local)):
                rank = _rank(ip, entry.network_prefix, adapter.nice_name)
                ranked.append((rank, Address(url_host(str(ip)), adapter.nice_name)))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0])]


def machine_names() -> list[str]:
    """Its `.local` name first. None, if its name cannot be part of a URL."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [f"{short}.local", short, name] if re.fullmatch(r"[a-z0-9.-]+", name) else []


def _rank(ip: IPv4Address | IPv6Address, prefix: int, adapter: str) -> tuple[int, ...]:
    wifi = bool(WIFI.search(adapter))
    # Windows calls its hotspot a virtual Wi-Fi adapter. An address with no neighbours is a tunnel's end.
    virtual = not wifi and (bool(VIRTUAL.search(adapter)) or prefix >= ip.max_prefixlen - 1)
    block = next((n for n, network in enumerate(HOME_NETWORKS) if ip in network), len(HOME_NETWORKS))
    return ip.is_link_local, not _is_connected(ip), virtual, ip.version, not wifi, block


def _is_connected(ip: IPv4Address | IPv6Address) -> bool:
    """Windows goes on listing a disconnected adapter's last address, but lets nothing bind to it."""
    try:
        with socket.socket(
            socket.AF_INET if ip.version == 4 else socket.AF_INET6, socket.SOCK_DGRAM
        ) as probe:
            probe.bind((str(ip), 0))
    except OSError:
        return False
    return True
