"""Which addresses are this computer's own."""

import ipaddress

LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")  # those that .streamlit/config.toml allows


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
