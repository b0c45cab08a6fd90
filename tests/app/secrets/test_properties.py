"""What must hold of the secrets in any campaign, however its past is changed."""

import pytest

from app.services import branches, campaigns
from app.services.branch_reader import OUTSIDER, BranchReader
from app.services.tokens import OWNER, Caller, Role
from projections.fold import evolve
from projections.state.campaign import Campaign
from projections.views.state import state_view
from tests.support.moves.season import SEASON
from tests.support.past import dice
from tests.support.random_past import CAMPAIGNS, play_random, random_change, told
from tests.support.secrets import hide_bite

each_campaign = pytest.mark.parametrize(
    ("mode", "seed"), [each for each in CAMPAIGNS if each[0] in ("infestation", SEASON)]
)


@pytest.fixture
def club(club):
    return club.new_campaign("random")


def with_an_open_secret(club, mode, seed):
    rng = play_random(club, mode, seed)
    club.act("survivor.add", id="vex", name="Vex", player="Cy")
    hide_bite(club)
    return rng


@each_campaign
def test_what_anyone_is_shown_is_the_plain_fold_of_the_events_that_they_see(club, tracker, mode, seed):
    rng = with_an_open_secret(club, mode, seed)
    for _ in range(2):
        club.correct(random_change(rng, club, mode)[0], on_conflict="skip")
    campaign = campaigns.find(tracker, OWNER, "random")
    for caller in (OUTSIDER, Caller("bo", "Bo", Role.PLAYER, campaign.key)):
        reader = BranchReader(tracker, branches.find(tracker, campaign), caller)
        for then in (reader, *map(reader.as_of, rng.sample(range(1, reader.seq), 12))):
            folded = evolve(Campaign().draft(), (each.event for each in then.events()))
            assert state_view(then.state, 0) == state_view(folded, 0), then.seq


@each_campaign
def test_an_outsiders_what_if_that_changes_nothing_is_adopted_as_nothing(club, mode, seed):
    with_an_open_secret(club, mode, seed)
    before, bo = (club.story(), told(club)), club.as_("player", "Zed")
    mine = bo.fork("mine", changes=[dice(bo.all("actions")[0]["id"], {})], missing_dice="ask")
    assert (mine.story(), told(mine)) == (bo.story(), told(bo))
    assert mine.story() != club.story()
    club.on("mine").post("adopt", {"missing_dice": "ask"})
    assert (club.story(), told(club)) == before
