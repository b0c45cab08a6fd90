"""A short club night in Firefox, with a phone that lacks what iOS 15 and Firefox 115 lack."""

import os
import shutil

import pytest

from app.web.sign_in import owner_link
from tests.support.firefox import Window, started
from tests.support.pages import invitation
from tests.support.processes import eventually

AN_OLD_PHONE = """
    delete Array.prototype.at; delete AbortSignal.timeout; delete Element.prototype.ariaBusy;
    delete HTMLElement.prototype.inert; delete SubmitEvent.prototype.submitter;
    delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
    delete window.BroadcastChannel;
"""


@pytest.fixture
def firefox(tmp_path):
    if not (found := shutil.which("firefox-esr") or shutil.which("firefox")):
        required = os.environ.get("INFESTATION_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)("No Firefox was found.")
    with started(found, tmp_path / "profile") as firefox:
        yield firefox


def test_a_short_club_night(server, firefox, tracker, club, tmp_path):
    club.act("survivor.add", id="vex", name="Vex", player="Ann", weapons=["autogun"])
    club.act("battle.start", battle="docks")
    club.act("zombies.add", battle="docks", id="mob", name="Mob", stage="necrotic", count=5)
    for role, name in (("player", "Ann"), ("player", "Ben"), ("gm", "Cas")):
        invitation(club, role, name)
    home = f"{server.url}/c/aerni/main"
    gm, ann = Window(firefox, 1280), Window(firefox, 390, AN_OLD_PHONE)

    gm.go(owner_link(tracker, server.url))
    gm.go(f"{home}/players")
    gm.tap("Codes for the whole table")
    assert (
        gm.until("[...document.querySelectorAll('figcaption')].map((x) => x.textContent).join()") == "Ann,Ben"
    )
    gm.photograph(tmp_path / "codes.png")
    gm.tap("Close")
    gm.until("document.querySelector('#invite [name=name]').value = 'Ann'")
    gm.tap("Show their QR code")
    ann.go(gm.until("document.querySelector('dialog input')?.value"), wait="none")
    eventually(lambda: ann.url == home)
    assert [each["name"] for each in club.all(f"{club.c}/tokens")] == ["Ann", "Ben", "Cas"]

    ann.go(f"{home}/battles/docks")
    ann.tap("Kill")
    ann.find("#card-vex .last", "Vex destroys 1")
    ann.tap("Shoot", "#card-vex :is(a, button)")
    ann.tap("Roll our dice")
    ann.until("document.querySelector('.dialog-shade .die.big use')?.getBBox().width > 0")
    assert (
        ann.until("getComputedStyle(document.querySelector('dialog')).backgroundColor") == "rgb(28, 31, 22)"
    )
    ann.photograph(tmp_path / "dice.png")
    # A hit, a wound, a failed save and a failure to shrug it off.
    for prompt, face in (("to hit", 5), ("to wound", 5), ("save", 2), ("4+ for Mob", 1)):
        ann.tap(str(face), f"dialog[aria-label*='{prompt}' i] .die.big")
    ann.until("!document.querySelector('dialog')")
    eventually(lambda: club.state()["survivors"]["vex"]["kills"] == 2)

    gm.go(f"{home}/battles/docks")
    gm.until("document.body.textContent.includes('3 necrotic')")
    assert firefox.faults == []
