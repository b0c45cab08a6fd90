"""The sentences of write-ups. A battle that is over has left the state, so its id stands for its name."""

from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn
from projections.story import says, spoken


def _of(battle: str, done: str) -> str:
    return f"A write-up of “{spoken(battle).capitalize()}” is {done}."


says(BattleWrittenUp, lambda event, _: _of(event.battle, "added"))
says(WriteUpMended, lambda event, _: _of(event.battle, "edited"))
says(WriteUpWithdrawn, lambda event, _: _of(event.battle, "withdrawn"))
