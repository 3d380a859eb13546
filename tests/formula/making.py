"""Random expressions, and columns that reach every corner of them."""

import numpy as np
from hypothesis import strategies as st

from neuropro import formula as f

NUMBERS = ["x", "Возраст, лет", "v(t+1)", "a]b", "or", "2020", "exp"]
SOIL, STATES = "kind of soil", ("clay", 'sand "fine"', "Торф")
FIELDS = [*NUMBERS, SOIL]


def columns():
    random = np.random.default_rng(0)
    corners = [0.0, 1.0, -1.0, 2.0, -2.5, 0.5, np.nan]
    table = {name: np.append(random.choice(corners, 20), random.normal(size=10)) for name in NUMBERS}
    return table | {SOIL: random.choice(np.array([*STATES, None], object), 30)}


def _grown(parts):
    def calls(row):
        counts = (2, 3) if row.variadic else (row.arity, row.arity)
        return st.lists(parts, min_size=counts[0], max_size=counts[1]).map(lambda found: f.call(row.name, *found))

    terms = st.lists(st.tuples(st.sampled_from([1.0, -1.0, 2.0, -0.25]), parts), min_size=1, max_size=3)
    return st.one_of(
        st.builds(f.Sum, terms.map(tuple), st.sampled_from([0.0, 1.0, -3.0])),
        *(st.builds(node, parts, parts) for node in (f.Product, f.Quotient, f.Power)),
        st.builds(f.Compare, st.sampled_from(["<", "<=", "=", "<>", ">=", ">"]), parts, parts),
        st.builds(f.If, parts, parts, parts),
        st.sampled_from(list(f.FUNCTIONS.values())).flatmap(calls),
    )


expressions = st.recursive(
    st.sampled_from(NUMBERS).map(f.Value)
    | st.sampled_from([0.0, 1.0, -1.0, 2.0, 0.5, -1.5, 3.0, 2.5e-7]).map(f.number)
    | st.sampled_from(STATES).map(lambda state: f.Compare("=", f.Value(SOIL), f.Text(state))),
    _grown,
    max_leaves=8,
)
