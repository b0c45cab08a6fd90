import pytest


@pytest.fixture
def gm(club):
    """Ann plays Vex and Bo plays Orla."""
    club.act("survivor.add", id="vex", name="Vex", player="Ann", profile={"w": 3})
    club.act("survivor.add", id="orla", name="Orla", player="Bo", profile={"w": 3})
    return club


@pytest.fixture
def ann(gm):
    return gm.as_("player", "Ann")


@pytest.fixture
def bo(gm):
    return gm.as_("player", "Bo")


@pytest.fixture
def viewer(gm):
    return gm.as_("viewer")
