"""Exact odds of many linked rolls, without listing every path.

Each quantity is a node that depends on a few earlier ones. To add some of them up, the nodes are
visited one by one, keeping the joint chances of only those that are still needed.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import lcm, prod
from operator import itemgetter
from typing import Any, Generic, TypeVar

from rules.odds.chances import Chances, sure
from rules.odds.limits import STEPS_PER_CALL, Budget

_BITS_PER_STEP = 5_000

T = TypeVar("T", bound=Hashable, covariant=True)
U = TypeVar("U", bound=Hashable)

Values = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Node(Generic[T]):
    """`rows` gives the weights of its values, out of `total`, for each set of values of its `inputs`.

    `ancestry` has a bit set for this node and for each on which it depends.
    """

    number: int
    inputs: tuple["Node[Any]", ...]
    rows: dict[Values, list[tuple[T, int]]]
    total: int
    values: tuple[T, ...]
    ancestry: int


class Network:
    def __init__(self) -> None:
        self._nodes: list[Node[Any]] = []
        self.budget = Budget()

    def fixed(self, value: U) -> Node[U]:
        return self.rolled(lambda: sure(value))

    def worked_out(self, rule: Callable[..., U], *inputs: Node[Any]) -> Node[U]:
        return self.rolled(lambda *values: sure(rule(*values)), *inputs)

    def rolled(self, rule: Callable[..., Chances[U]], *inputs: Node[Any]) -> Node[U]:
        """`rule` is called at once with every set of its inputs' values, even sets that never occur."""
        self.budget.spend(STEPS_PER_CALL * prod(len(each.values) for each in inputs))
        varying = [len(each.values) > 1 for each in inputs]
        found = {
            tuple(value for value, varies in zip(given, varying, strict=True) if varies): rule(*given)
            for given in product(*(each.values for each in inputs))
        }
        values = tuple(dict.fromkeys(value for chances in found.values() for value in chances.weights))
        inputs = tuple(each for each in inputs if len(each.values) > 1)
        if len(values) == 1:
            found, inputs = {(): sure(values[0])}, ()
        total = lcm(*{chances.total for chances in found.values()})
        rows = {
            given: [(value, weight * (total // chances.total)) for value, weight in chances.weights.items()]
            for given, chances in found.items()
        }
        ancestry = 1 << len(self._nodes)
        for each in inputs:
            ancestry |= each.ancestry
        node = Node(len(self._nodes), inputs=inputs, rows=rows, total=total, values=values, ancestry=ancestry)
        self._nodes.append(node)
        return node

    def sum_of(self, terms: Sequence[Node[int | None]]) -> Chances[int]:
        """The total of some counts. A case in which one is None is left out, so the weights fall short."""
        order, summed = list(self._order(terms)), set(terms)
        self.budget.spend(STEPS_PER_CALL * len(order) + len(self._nodes))
        total = prod(node.total for node in order)
        last_use = {each: index for index, node in enumerate(order) for each in node.inputs}
        # The weights of every sum so far are packed into one integer, `width` bits each: adding to the
        # sum is then a shift, and all of them are multiplied at once.
        width = total.bit_length()
        live: list[Node[Any]] = []
        cases: dict[Values, int] = {(): 1}
        for index, node in enumerate(order):
            length = 1 + max(map(int.bit_length, cases.values()), default=0) // _BITS_PER_STEP
            self.budget.spend(len(cases) * max(map(len, node.rows.values())) * length)
            kept = [at for at, each in enumerate(live) if last_use[each] > index]
            given, rest = _picker([live.index(each) for each in node.inputs]), _picker(kept)
            needed, counted = node in last_use, node in summed
            following: dict[Values, int] = {}
            for case, packed in cases.items():
                others = rest(case)
                for value, weight in node.rows[given(case)]:
                    if counted and value is None:
                        continue
                    more = packed if weight == 1 else packed * weight
                    if counted and value:
                        more <<= width * value
                    key = (*others, value) if needed else others
                    following[key] = following[key] + more if key in following else more
            cases, live = following, [live[at] for at in kept] + [node] * needed
        packed, mask = cases.get((), 0), (1 << width) - 1
        weights = ((packed >> at) & mask for at in range(0, packed.bit_length(), width))
        return Chances({count: weight for count, weight in enumerate(weights) if weight}, total)

    def possible(self, node: Node[U]) -> list[U]:
        """Those of its values that can really occur."""
        if len(node.values) == 1:
            return list(node.values)
        index = {value: at for at, value in enumerate(node.values)}
        return [node.values[at] for at in self.sum_of([self.worked_out(index.get, node)]).weights]

    def _order(self, terms: Sequence[Node[Any]]) -> Iterator[Node[Any]]:
        """The terms and all that they depend on. The newest value is used up first, so few are held."""
        left = 0
        for term in terms:
            left |= term.ancestry
        users: dict[Node[Any], list[Node[Any]]] = {}
        for node in self._nodes:
            for each in node.inputs if left >> node.number & 1 else ():
                users.setdefault(each, []).append(node)
        held: list[Node[Any]] = []
        while left:
            while held and not any(left >> user.number & 1 for user in users.get(held[-1], ())):
                held.pop()
            wanted = left
            if held:
                needs = (user.ancestry & left for user in users[held[-1]])
                wanted = min(filter(None, needs), key=int.bit_count)
            # Inputs are older than their users, so the oldest of these is ready.
            node = self._nodes[(wanted & -wanted).bit_length() - 1]
            left ^= 1 << node.number
            held.append(node)
            yield node
            # A term that nothing uses costs nothing to hold, and may let go of its inputs.
            for user in users.get(node, ()):
                if user not in users and user.ancestry & left == 1 << user.number:
                    left ^= 1 << user.number
                    yield user


def _picker(places: list[int]) -> Callable[[Values], Values]:
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
