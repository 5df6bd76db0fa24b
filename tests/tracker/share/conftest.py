from types import SimpleNamespace

import ifaddr
import pytest


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """Names to addresses, in place of the real adapters. No test may listen on anything but loopback."""
    listed = {"lo": "127.0.0.1"}

    def get_adapters():
        return [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return listed
