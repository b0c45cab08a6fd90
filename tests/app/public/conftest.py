import pytest


@pytest.fixture
def link(club):
    """The club's link, in a campaign with two parties, a place and a planned game."""
    club.act("survivor.add", id="vex", name="Vex", player="Ann", party="Dockers")
    club.act("survivor.add", id="orla", name="Orla", player="Cy", party="Wardens")
    club.act("location.add", id="docks", name="The Docks", held_by="Dockers")
    club.act("battle.plan", name="Crane", scheduled_for="2026-03-05T19:00:00+01:00", location="docks")
    return club.post(f"{club.c}/links", {"kind": "club"})
