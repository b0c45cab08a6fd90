import pytest

from tests.support.docks import Docks
from tests.support.street import Street


@pytest.fixture
def docks():
    return Docks()


@pytest.fixture
def gentle_docks():
    return Docks(casualties="out_of_action")


@pytest.fixture
def street():
    return Street()


@pytest.fixture
def dim_street():
    return Street(poor_eyesight=True)
