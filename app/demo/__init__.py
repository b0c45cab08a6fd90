"""A campaign to look around in, played through the real rules."""

import copy
import random

from app.demo import story
from app.demo.stage import DemoCampaign
from app.files.starter_set import with_starter_set
from app.services import campaigns
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log.branches import CampaignRow
from rules.fields import free_id

SEED = 40_000
GM = Caller("demo", "gm", Role.GM)


def add_demo(tracker: Tracker) -> CampaignRow:
    """All of it or none. Its id is `demo`, or `demo-2` and so on where that is taken."""
    dice = random.Random(SEED)
    seeded = copy.copy(tracker)
    seeded.chance = lambda call: dice.randint(1, call.sides)
    with tracker.db.write():
        id = free_id("demo", lambda id: campaigns.is_taken(tracker, id))
        campaign = campaigns.create(seeded, GM, id, story.NAME, with_starter_set(story.HOUSE_RULES))
        story.play(DemoCampaign(seeded, GM, campaign))
    return campaign
