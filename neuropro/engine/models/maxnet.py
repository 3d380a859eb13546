"""The feed-forward MAXNET: a knock-out tournament of two-input comparators, which marks the largest signal.

A comparator passes on a + ramp(b - a), and its threshold neuron fires if b is the larger. A last layer of threshold
neurons marks the signal that won every round. Among equal signals the first wins.
"""

from collections.abc import Sequence

import numpy as np

from neuropro.formula import Call, Expression, Level, Line, Ref, Sum, number
from neuropro.language import tr


def _rounds(count: int) -> list[list[tuple[slice, slice]]]:
    """For each round, the signals that stand behind either side of each comparator."""
    widths = [2**level for level in range((count - 1).bit_length())]
    return [
        [(slice(first, first + w), slice(first + w, first + 2 * w)) for first in range(0, count - w, 2 * w)]
        for w in widths
    ]


def maxnet(signals: np.ndarray) -> np.ndarray:
    """1 for the largest signal in each column, and 0 for the others."""
    values, losses = list(signals), np.zeros(signals.shape)
    for pairs in _rounds(len(signals)):
        for left, right in pairs:
            gap = values[right.start] - values[left.start]
            values[left.start] = values[left.start] + np.maximum(gap, 0)
            losses[left] += gap > 0
            losses[right] += 1 - (gap > 0)
    return 1.0 * (0.5 - losses > 0)


def describe_maxnet(signals: Sequence[Expression]) -> list[Level]:
    """The last level holds the marks."""
    values, levels = list(signals), []
    flags: list[list[tuple[float, Expression]]] = [[] for _ in signals]
    for level, pairs in enumerate(_rounds(len(signals)), 1):
        lines = []
        for index, (left, right) in enumerate(pairs, 1):
            gap, place = Sum(((1, values[right.start]), (-1, values[left.start]))), f"{level}_{index}"
            flag = Line(f"flag{place}", tr("Second{number}").format(number=place), Call("step", (gap,)))
            lines.append(flag)
            if len(pairs) > 1 or right.stop < len(signals):  # nobody reads the final's larger value
                ramp = Sum(((1, values[left.start]), (1, Call("max", (gap, number(0))))))
                lines.append(Line(f"larger{place}", tr("Larger{number}").format(number=place), ramp))
                values[left.start] = Ref(lines[-1].key)
            for side, weight in ((left, -1), (right, 1)):
                for terms in flags[side]:
                    terms.append((weight, Ref(flag.key)))
        levels.append(Level(tr("MAXNET comparators of level {level}").format(level=level), tuple(lines)))
    marks = [Call("step", (Sum(tuple(terms), 0.5 - sum(weight > 0 for weight, _ in terms)),)) for terms in flags]
    return [*levels, Level.of(tr("The winner"), "s2_", tr("Winner{number}"), marks)]
