"""The Streamlit page, after the server has freed what a visitor was using."""

import pytest
from streamlit.testing.v1 import AppTest

from playground.memory import BUDGET, MB
from tests.files.large_tables import make_numeric_csv


@pytest.fixture
def page():
    """A page that shows an uploaded file."""
    page = AppTest.from_string(
        "from playground.screen.page import page\npage()", default_timeout=60
    )
    visit = page.run().session_state["visit"]
    settings = {"data": "file", "file": visit.desk.loader.shelf.add(make_numeric_csv(20_000, 4))}
    visit.change(settings)
    page.query_params.update(settings)
    assert not page.run().exception
    return page


@pytest.mark.parametrize("was_closed", [True, False])
def test_a_page_whose_file_was_freed_asks_the_browser_for_it(page, was_closed):
    before = page.session_state["visit"]
    before.desk.loader.shelf.clear()
    (before.desk.close if was_closed else before.desk.account.evict)()
    after = page.run().session_state["visit"]
    assert not page.exception
    assert (
        after.change_result.missing == before.choices["file"]
        and after.desk.token != before.desk.token
    )


def test_a_table_that_cannot_be_read_again_yet_gives_the_limit_and_a_retry(page, monkeypatch):
    page.session_state["visit"].desk.account.evict()
    with monkeypatch.context() as patch:
        patch.setattr(BUDGET, "limit_bytes", 2 * MB)
        assert not page.run().exception and "limit of 2 MB" in page.error[0].value
    page.button[0].click().run()
    assert not page.exception and not page.error
    assert len(page.session_state["visit"].loaded.dataset.X) == 20_000
