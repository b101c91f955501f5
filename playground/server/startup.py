"""What happens once the server listens: print its URLs, open a browser, and start the timer.

`logger.hideWelcomeMessage` turns off Streamlit's own message, which asks an outside host for this
machine's address, and with it the prompts that Streamlit shows to developers.
"""

import asyncio
import ipaddress
import os
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import psutil
from streamlit import config, net_util

from playground.server.expiry import expire_desks_forever

_WILDCARD_ADDRESSES = (None, "", "0.0.0.0", "::")


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    # A host may force it on, and a rerun that is interrupted loses the change that it carries.
    config.set_option("runner.fastReruns", False)
    _disable_address_lookups()
    urls = _get_urls()
    print("\n  Linear Playground is running at", *urls, sep="\n    ", end="\n\n", flush=True)
    if _should_open_browser():  # Streamlit opens none for an `st.App`; the call may block
        threading.Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()
    expiry = asyncio.create_task(expire_desks_forever())
    try:
        yield
    finally:
        expiry.cancel()


def _disable_address_lookups() -> None:
    """Streamlit also looks its addresses up for a cross-origin WebSocket; no option stops that."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    net_util.get_internal_ip = lambda: next(iter(_get_network_addresses()), None)


def _get_network_addresses() -> list[str]:
    """The IPv4 addresses that other machines may reach, from the interfaces alone."""
    addresses = (
        ipaddress.ip_address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET
    )
    return [str(it) for it in addresses if not (it.is_loopback or it.is_link_local)]


def _get_urls() -> list[str]:
    """The first is the one for this machine's browser."""
    address, port = config.get_option("server.address"), config.get_option("server.port")
    if config.is_manually_set("browser.serverAddress"):
        hosts = [config.get_option("browser.serverAddress")]
    elif address in _WILDCARD_ADDRESSES:
        hosts = ["localhost", *_get_network_addresses()]
    else:
        hosts = [f"[{address}]" if ":" in address else address]
    if config.is_manually_set("browser.serverPort"):
        port = config.get_option("browser.serverPort")
    scheme = "https" if config.get_option("server.sslCertFile") else "http"
    path = config.get_option("server.baseUrlPath").strip("/")
    return [f"{scheme}://{host}:{port}/{path}".rstrip("/") for host in hosts]


def _should_open_browser() -> bool:
    """`server.headless` defaults to true where there is no display; `BROWSER` overrides that."""
    if config.is_manually_set("server.headless"):
        return not config.get_option("server.headless")
    return not config.get_option("server.headless") or bool(os.environ.get("BROWSER"))
