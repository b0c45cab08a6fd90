import pytest

from rules.past import by_id


@pytest.fixture(autouse=True)
def every_story_is_too_long_to_hold(monkeypatch):
    monkeypatch.setattr(by_id, "ACTIONS_IN_A_RUN", 4)


@pytest.fixture
def club(club):
    club.act("survivor.add", name="Vex", weapons=["autogun"], player="Ann")
    club.act("survivor.add", name="Orla", weapons=["autogun"], player="Bo")
    club.act("zombies.add", id="mob", stage="necrotic", count=5)
    return club
