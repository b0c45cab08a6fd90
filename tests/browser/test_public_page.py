"""The club's page, published by a GM and framed by the club's own site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect


@pytest.fixture
def site(tmp_path):
    """The address of another origin, which serves `tmp_path`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://club.test:{server.server_port}"
        server.shutdown()


def test_the_snippet_shows_the_page_on_another_site_in_the_readers_zone(club, owner, device, site, tmp_path):
    club.act("survivor.add", name="Vex", player="Ann", party="Dockers")
    club.act("battle.plan", name="The crane", scheduled_for="2026-03-05T19:00:00+01:00")
    gm = owner("laptop")
    gm.go("/c/aerni/main/export")
    gm.tap("Publish the page")
    snippet, url, feed = (
        gm.page.get_by_label(label, exact=True).input_value()
        for label in ("For the club's site", "Link", "Standings as JSON")
    )
    (tmp_path / "index.html").write_text(
        f"<!doctype html><meta name=viewport content=width=device-width>{snippet}"
    )

    reader = device("phone", timezone_id="America/New_York")
    reader.page.goto(site)
    expect(reader.page.frame_locator("iframe").locator("time")).to_contain_text("13:00")
    assert reader.page.evaluate("async (url) => (await (await fetch(url)).json()).season", feed) == 1
    reader.page.goto(url)
    assert (reader.overflows(), reader.barriers(), reader.context.cookies()) == (False, [], [])
