"""Find formula: from a table to a tiny model that is as accurate as a black box."""

from neuropro.engine.search.finding import blank_network, find
from neuropro.engine.search.searching import pick_point, search

__all__ = ["blank_network", "find", "pick_point", "search"]
