from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browser import launch, serve
from tests.browser.driver import App

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with serve() as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visitor(browser, server):
    """Opens a new browser profile. No script may fail, and no other host may be asked."""
    contexts, faults = [], []

    def foreign(request):
        address = urlsplit(request.url)
        if address.scheme.startswith(("http", "ws")) and address.hostname != "localhost":
            faults.append(f"A request went to {request.url}")

    def check_status(response):
        if response.status == 400 and "/_playground/" in response.url:
            faults.append(f"The server did not understand a request to {response.url}")

    def visit(url=server, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", foreign)
        page.on("response", check_status)
        return App(page, url)

    yield visit
    for context in contexts:
        assert not context.pages[0].get_by_test_id("stException").count()
        context.close()
    assert not faults


@pytest.fixture
def app(visitor):
    return visitor()
