"""Start-up: the browser, and requests to other hosts. Every server here listens on loopback."""

import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from benchmarks.browser import ROOT, free_port
from benchmarks.student import Student
from tests.event_loop import run_async

# The command, with every bind moved to loopback, and each outside request blocked and printed.
GUARDED_COMMAND = """
import socket, sys, webbrowser

LOCAL_HOSTS = (None, "localhost", "127.0.0.1", "::1")
bind = socket.socket.bind
socket.socket.bind = lambda self, address: bind(
    self, ("::1" if self.family == socket.AF_INET6 else "127.0.0.1", address[1])
)

def block_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in LOCAL_HOSTS:
        print("BLOCKED", host, flush=True)
        raise OSError("blocked by the test")

sys.addaudithook(block_outside)
from streamlit import get_option
webbrowser.open = lambda url: print(f"OPENED {url} {get_option('runner.fastReruns')}", flush=True)
from playground.command import main
main()
"""


@contextmanager
def start_guarded(home, *options):
    """Yields the URL, and a list that holds the server's output once the block has ended."""
    port, output = free_port(), []
    (home / ".cursor").mkdir()  # Streamlit prompts the users of such tools
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    server = subprocess.Popen(
        [sys.executable, "-c", GUARDED_COMMAND, "--server.port", str(port), *options],
        cwd=ROOT,
        env=inherited | {"HOME": str(home), "DISPLAY": ":0"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        for line in server.stdout:
            output.append(line)
            if f":{port}" in line:
                break
        url = f"http://localhost:{port}"
        with urlopen(url, timeout=60) as response:
            assert response.status == 200
        yield url, output
    finally:
        server.terminate()
        output.append(server.communicate()[0])


async def receive_first_message(url):
    """The message in which Streamlit tells a new page whether to show its prompt."""
    student, messages = Student(url + "/", ""), []
    receive = student._receive

    async def record():
        messages.append(await receive())
        return messages[-1]

    student._receive = record
    await student.open()
    await student.leave()
    return next(it.new_session for it in messages if it.HasField("new_session"))


def test_the_command_opens_a_browser_on_a_page_without_a_prompt(tmp_path):
    with start_guarded(tmp_path, "--runner.fastReruns", "true") as (url, output):
        session = run_async(receive_first_message(url))
    assert "".join(output).count(f"OPENED {url} False") == 1  # fastReruns, which a host may force
    assert session.initialize.recommend_skills_install is False


def test_a_headless_public_server_opens_no_browser_and_asks_no_other_host(tmp_path):
    async def connect_from_another_origin(url):
        async with ClientSession() as http:
            await http.ws_connect(url + "/_stcore/stream", origin="http://example.invalid")

    options = "--server.address", "0.0.0.0", "--server.headless", "true"
    with start_guarded(tmp_path, *options) as (url, output), pytest.raises(WSServerHandshakeError):
        run_async(connect_from_another_origin(url))
    printed = "".join(output)
    assert url in printed and "BLOCKED" not in printed and "OPENED" not in printed
