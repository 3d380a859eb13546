"""The course that training and simplification took, for their plots."""

from typing import NamedTuple

from neuropro.engine.network import Tally


class Moment(NamedTuple):
    cycles: int
    training: Tally
    validation: Tally
    weights: int
