import copy
import math
import shutil

import pytest

from app.api.openapi import document
from app.context import Context
from app.factory import create_app
from app.services import traffic
from app.services.tracker import Tracker
from app.settings import Settings
from rules import engine
from tests.support.club import CLUB_NIGHT, OWNER_TOKEN, Club, seeded_chance
from tests.support.declared_rolls import conduct_checking_rolls
from tests.support.game import Game


@pytest.fixture(scope="session", autouse=True)
def every_roll_is_declared():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "conduct", conduct_checking_rolls)
        yield


@pytest.fixture(scope="session", autouse=True)
def no_write_proves_long():
    """Or a slow machine would decide some twice, and so draw other ids."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(traffic, "BRIEF", math.inf)
        yield


@pytest.fixture
def game():
    return Game()


@pytest.fixture(scope="session")
def spec():
    """The OpenAPI document. It is shared: copy it before changing it."""
    return document()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "club.db"
    Tracker(path).close()
    return path


@pytest.fixture
def tracker(tmp_path, empty_database):
    """Its wall clock stands still, so that nothing it stores depends on the day or the second of the run."""
    path = shutil.copyfile(empty_database, tmp_path / "club.db")
    tracker = Tracker(path, chance=seeded_chance(1), clock=lambda: CLUB_NIGHT)
    yield tracker
    tracker.close()


@pytest.fixture(scope="session")
def built():
    return []


@pytest.fixture
def app(built, tracker, monkeypatch):
    """One application, given each test's database: compiling its routes takes longer than most tests."""
    settings = Settings(db=tracker.db.path, owner_token=OWNER_TOKEN)
    if not built:
        built.append(create_app(settings, tracker))
    built[0].extensions["infestation"] = Context(settings, tracker)
    monkeypatch.setattr(built[0], "config", copy.copy(built[0].config))
    return built[0]


@pytest.fixture
def club(app):
    """The owner, on the branch main of an empty campaign."""
    return Club(app.test_client()).new_campaign("aerni")
