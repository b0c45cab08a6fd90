"""The means by which the demo's story is played: the services that a GM's requests go through."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from app.services import branches, play
from app.services.branch_reader import BranchReader
from app.services.proposals.rows import Proposal
from app.services.proposals.sending import Sending
from app.services.redoing import open_what_if, rework
from app.services.tokens import Caller, Role
from app.services.tracker import Tracker
from events.log.branches import MAIN, Branch, CampaignRow
from events.past import TimelineRewound
from rules.past.changes import AnyChange


@dataclass(frozen=True)
class DemoCampaign:
    tracker: Tracker
    gm: Caller
    campaign: CampaignRow
    branch: str = MAIN

    @property
    def row(self) -> Branch:
        return branches.find(self.tracker, self.campaign, self.branch)

    def act(self, type: str, /, **fields: Any) -> str:
        """Take an action, and give its id."""
        request = {"type": type, **fields}
        return play.play(self.tracker, self.gm, self.row, [request]).entries[0].id

    def shoot(self, shooter: str, weapon: str, target: str, inches: int, **dice: list[int]) -> str:
        return self.act("shoot", shooter=shooter, weapon=weapon, target=target, range=inches, dice=dice)

    def propose(self, player: str, note: str, type: str, /, **fields: Any) -> None:
        reader = BranchReader(self.tracker, self.row, replace(self.gm, name=player, role=Role.PLAYER))
        Sending(self.tracker, reader, Proposal([{"type": type, **fields}], note=note)).store()

    def fork(self, id: str) -> "DemoCampaign":
        branches.fork(self.tracker, self.gm, self.row, id)
        return replace(self, branch=id)

    def what_if(self, id: str, change: AnyChange) -> None:
        open_what_if(self.gm, rework(self.tracker, self.gm, self.row, [change]), id)

    def correct(self, reason: str, change: AnyChange) -> None:
        work = rework(self.tracker, self.gm, self.row, [change], on_conflict="refuse")
        work.append(self.gm, TimelineRewound(work.to, reason, (msgspec.to_builtins(change),)))
