"""icepool's side of the benchmark: one evaluator written for each question.

Each keeps only the state that its question needs.
"""

import sys
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import icepool

Step = Callable[[Any, int, tuple[int, ...]], Hashable]


def chance(
    piles: Sequence[int],
    deals: tuple[int, ...],
    start: Hashable,
    step: Step,
    wins: Callable[[Any], bool],
) -> str:
    """Deals hands of the given sizes and folds `step` over the piles, in order."""

    class Evaluator(icepool.MultisetEvaluator[int, bool]):
        def initial_state(self, order: icepool.Order, /, *_: Any, **__: Any) -> Hashable:
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder()
            return start

        def next_state(self, state: Hashable, _: Any, pile: int, /, *counts: Any) -> Hashable:
            return step(state, pile, counts if len(deals) == 1 else counts[0])

        def final_outcome(self, state: Hashable, /, *_: Any, **__: Any) -> bool:
            return wins(state)

    deck: icepool.Deck[int] = icepool.Deck(dict(enumerate(piles)))
    deal: Any = deck.deal(deals[0]) if len(deals) == 1 else deck.deal(deals)
    outcome: Any = Evaluator().evaluate(deal)
    return str(outcome.probability(True))


def twelve_groups() -> str:
    def step(all_seen: bool, pile: int, counts: tuple[int, ...]) -> bool:
        return all_seen and (pile == 12 or counts[0] > 0)

    return chance([8] * 12 + [4], (30,), True, step, bool)


def eighteen_pairs() -> str:
    def step(state: str, pile: int, counts: tuple[int, ...]) -> str:
        if state == "won" or pile == 36:
            return state
        if counts[0] == 0:
            return "none"
        if pile % 2 == 0:
            return "half"
        return "won" if state == "half" else "none"

    return chance([1] * 36 + [24], (7,), "none", step, lambda state: state == "won")


def curve() -> str:
    # For each pile: (turn, cards needed by then). The first hand holds turn 1's draw.
    deadlines = [[(1, 1), (2, 2), (3, 3)], [(2, 1)], [(3, 1)], [(4, 2)], [(5, 1)], []]

    def step(on_time: bool, pile: int, counts: tuple[int, ...]) -> bool:
        return on_time and all(sum(counts[:turn]) >= need for turn, need in deadlines[pile])

    return chance([24, 6, 4, 4, 6, 16], (8, 1, 1, 1, 1), True, step, bool)


def five_colours() -> str:
    colours = [1 << colour for colour in range(5)]
    pairs = [a | b for a in colours for b in colours if a < b]
    lands = [*colours, *pairs, 31, 0]

    def step(payable: frozenset[int], pile: int, counts: tuple[int, ...]) -> frozenset[int]:
        made = [colour for colour in colours if colour & lands[pile]]
        for _ in range(min(counts[0], len(made))):
            payable |= {paid | colour for paid in payable for colour in made}
        return payable

    piles = [3] * 5 + [2] * 10 + [3, 61]
    return chance(piles, (12,), frozenset([0]), step, lambda payable: 31 in payable)


QUESTIONS = {
    "twelve-groups": twelve_groups,
    "eighteen-pairs": eighteen_pairs,
    "curve": curve,
    "five-colours": five_colours,
}

if __name__ == "__main__":
    print(QUESTIONS[sys.argv[1]]())
