"""The ways that a battle could have gone, each given only by how it differs from the way that it went."""

import msgspec

from rules.odds.turning.differences import Differences
from rules.odds.turning.fates import FateChanges


class Alternative(msgspec.Struct, frozen=True, gc=False):
    differences: Differences
    fate_changes: FateChanges = frozenset()


class Alternatives(msgspec.Struct, frozen=True, gc=False):
    """Each alternative's chance. They are `exact` until something has been sampled."""

    chances: dict[Alternative, float]
    exact: bool = True

    def plus(self, differences: Differences) -> "Alternatives":
        chances = {
            Alternative(each.differences | differences, each.fate_changes): p
            for each, p in self.chances.items()
        }
        return Alternatives(chances, self.exact)

    def less(self, differences: Differences) -> "Alternatives":
        chances = {
            Alternative(each.differences - differences, each.fate_changes): p
            for each, p in self.chances.items()
        }
        return Alternatives(chances, self.exact)
