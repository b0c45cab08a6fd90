"""The means by which the demo's story is played: the services that a GM's requests go through."""

from collections import Counter
from dataclasses import dataclass, field, replace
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
from projections.state.campaign import Campaign
from rules.past.changes import AnyChange


@dataclass(frozen=True)
class DemoCampaign:
    tracker: Tracker
    caller: Caller
    campaign: CampaignRow
    branch: str = MAIN
    rolls: Counter[str] = field(default_factory=Counter)  # how many have been made on each table

    @property
    def row(self) -> Branch:
        return branches.find(self.tracker, self.campaign, self.branch)

    @property
    def state(self) -> Campaign:
        return BranchReader(self.tracker, self.row, self.caller).state

    def played_by(self, player: str) -> "DemoCampaign":
        return replace(self, caller=replace(self.caller, name=player, role=Role.PLAYER))

    def act(self, type: str, /, **fields: Any) -> str:
        """Take an action, and give its id."""
        request = {"type": type, **fields}
        return play.play(self.tracker, self.caller, self.row, [request]).entries[0].id

    def shoot(self, shooter: str, weapon: str, target: str, inches: int, **dice: list[int]) -> str:
        return self.act("shoot", shooter=shooter, weapon=weapon, target=target, range=inches, dice=dice)

    def propose(self, player: str, note: str, type: str, /, **fields: Any) -> None:
        reader = BranchReader(self.tracker, self.row, self.played_by(player).caller)
        Sending(self.tracker, reader, Proposal([{"type": type, **fields}], note=note)).store()

    def fork(self, id: str) -> "DemoCampaign":
        branches.fork(self.tracker, self.caller, self.row, id)
        return replace(self, branch=id)

    def what_if(self, id: str, change: AnyChange) -> None:
        open_what_if(self.caller, rework(self.tracker, self.caller, self.row, [change]), id)

    def correct(self, reason: str, change: AnyChange) -> None:
        work = rework(self.tracker, self.caller, self.row, [change], on_conflict="refuse")
        work.append(self.caller, TimelineRewound(work.to, reason, (msgspec.to_builtins(change),)))
