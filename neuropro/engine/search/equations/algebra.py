"""What an equation costs to write down, and rewriting it in its cheapest form."""

from dataclasses import dataclass
from math import copysign, exp, log

from neuropro.engine.search.equations.sample import Sample
from neuropro.engine.search.equations.terms import COEFFICIENTS, POWERS, Factor, Sum, Term, inputs_of

TERM, BRACKET = 1.0, 0.0  # nats; a bracket is paid for by its terms
SQUARED = 1.5  # more, for the square of a bracket, which can imitate many a plainer curve
OFFSET = 1.5  # more, for a constant that is added to a whole equation: laws seldom have one
FUNCTIONS = {"": BRACKET, "exp": 1.5, "log": 2.5, "sin": 2.5, "cos": 2.5, "tanh": 4.0, "arcsin": 4.0}
RARE = ("sin", "cos", "tanh", "arcsin")
RARITY = 100.0  # nats, over the number of rows
RISK = 4.0  # nats, for a pole at zero of an input that comes near it
FORBIDDEN = 1e6
STEEP = 6.0  # a higher power is ever more like a switch that picks out a few rows; each unit more costs a nat
FLAT = 0.005  # a lower power, with a huge coefficient, is a logarithm in disguise
LEAST_POWER = 0.2  # of an input that may be zero: a lower one is a step there, and a negative one a pole


@dataclass(frozen=True)
class Prices:
    """The description length of an equation, in nats."""

    mention: float  # of an input
    number: float  # of a free number; it grows with the digits that the data can tell
    positive: frozenset[int]  # see `Sample`
    near_zero: frozenset[int]
    signed: frozenset[int]
    rarity: float = 0.0  # added for a rare function, which on few rows is more often a coincidence than a find

    @classmethod
    def on(cls, sample: Sample) -> "Prices":
        kinds = frozenset(sample.positive), sample.near_zero, sample.signed
        return cls(log(len(sample.inputs) + 1), log(sample.rows) / 2, *kinds, RARITY / sample.rows)

    def of_power(self, base: object, power: float) -> float:
        if not power:
            return 0.0
        risky = base in self.near_zero and (power < LEAST_POWER or (base in self.signed and power % 1))
        if risky and base not in self.positive:
            return FORBIDDEN
        odd = max(abs(power) - STEEP, 0) + self.number * (abs(power) < FLAT) + RISK * bool(risky)
        return self.mention + min(POWERS.get(power, FORBIDDEN), self.number + 1) + odd

    def of_term(self, term: Term) -> float:
        cost = TERM + min(COEFFICIENTS.get(term.coefficient, FORBIDDEN), self.number)
        for base, power, function in term.factors:
            if isinstance(base, int):
                cost += self.of_power(base, power)
            else:
                cost += FUNCTIONS[function] + POWERS.get(power, self.number + 1) + self._of_sum(base)
                cost += self.rarity * (function in RARE) + SQUARED * (abs(power) == 2)
        return cost

    def of(self, terms: Sum) -> float:
        return self._of_sum(terms) + OFFSET * (len(terms) > 1 and any(not term.factors for term in terms))

    def _of_sum(self, terms: Sum) -> float:
        return sum(map(self.of_term, terms))


def _product(term: Term, prices: Prices) -> Term:
    """With like factors merged, and constants and brackets of one term multiplied out."""
    coefficient, pending = term.coefficient, list(term.factors)
    powers: dict[tuple[int | Sum, str], float] = {}
    exponent: list[Term] = []
    while pending:
        base, power, function = pending.pop()
        if not power:
            continue
        if not isinstance(base, int):
            base = _sum(base, prices)
            if function == "exp":
                exponent += [inner.times(by=power) for inner in base]
                continue
            if not base:
                coefficient *= function == "cos"
                continue
            if not function:
                base, outside = _anchored(base, prices, power)
                coefficient *= outside.coefficient**power
                pending += [Factor(inner.base, inner.power * power, inner.function) for inner in outside.factors]
                if base == (Term(1.0),):
                    continue
        powers[base, function] = round(powers.get((base, function), 0.0) + power, 12)
    coefficient *= exp(sum(inner.coefficient for inner in exponent if not inner.factors))
    if varying := tuple(inner for inner in exponent if inner.factors):
        powers[varying, "exp"] = 1.0
    factors = [Factor(base, _exact(power), function) for (base, function), power in powers.items() if power]
    factors.sort(key=lambda factor: (factor.base, "") if isinstance(factor.base, int) else (1 << 30, factor.function))
    return Term(coefficient, tuple(factors))


_EXACT = {round(power, 12): power for power in POWERS}


def _exact(power: float) -> float:
    return _EXACT.get(power, power)


def _common(terms: Sum, prices: Prices, power: float) -> tuple[Factor, ...]:
    """The factors that are cheaper outside a bracket with this power than in each of its terms."""
    powers = [{base: power for base, power, _ in term.factors if isinstance(base, int)} for term in terms]
    common = []
    for base in sorted(set().union(*powers)):
        column = [found.get(base, 0.0) for found in powers]

        def cost(shift: float, base: int = base, column: list[float] = column) -> float:
            inside = sum(prices.of_power(base, _exact(round(value - shift, 12))) for value in column)
            return inside + 0.9 * prices.of_power(base, shift * power)

        if all(column) and (shift := min((0.0, *column), key=cost)):
            common.append(Factor(base, shift))
    shared = (factor for factor in terms[0].factors if not isinstance(factor.base, int))
    return (*common, *(factor for factor in shared if power % 1 == 0 and all(factor in term.factors for term in terms)))


def _divided(terms: Sum, by: Term) -> Sum:
    divided = []
    for coefficient, factors in terms:
        powers = {(base, function): power for base, power, function in factors}
        for base, power, function in by.factors:
            powers[base, function] = _exact(round(powers.get((base, function), 0.0) - power, 12))
        kept = tuple(Factor(base, power, function) for (base, function), power in powers.items() if power)
        divided.append(Term(coefficient / by.coefficient, kept))
    return tuple(divided)


def _anchored(terms: Sum, prices: Prices, power: float) -> tuple[Sum, Term]:
    """A bracket whose first coefficient is 1 or -1, and what has been taken out of it.

    The anchor is a bare input if there is one, as in s / (K + s), and otherwise the simplest term.
    """
    if len(terms) == 1:
        coefficient, factors = terms[0]
        if power % 1 == 0 or (coefficient > 0 and all(factor.base not in prices.signed for factor in factors)):
            return (Term(1.0),), terms[0]
        return terms, Term(1.0)
    common = _common(terms, prices, power)
    terms = _divided(terms, Term(1.0, common)) if common else terms

    def rank(term: Term) -> tuple[bool, bool, int]:
        bare = len(term.factors) == 1 and isinstance(term.factors[0].base, int) and term.factors[0].power == 1
        return abs(term.coefficient) != 1, not bare or term.factors[0].base in prices.signed, len(term.factors)

    anchor, *others = sorted(terms, key=rank)
    scale = Term(abs(anchor.coefficient), common)
    scaled = (Term(term.coefficient / scale.coefficient, term.factors) for term in others)
    return (Term(copysign(1.0, anchor.coefficient), anchor.factors), *scaled), scale


def _opened(coefficient: float, factors: tuple[Factor, ...]) -> Sum:
    """The terms of a bracket that stands alone; but not of a·(1 - x), which has one free number and would have two."""
    match factors:
        case (Factor(tuple() as inner, 1, ""),):
            tied = abs(coefficient) != 1 and len(inner) > 1 and all(abs(term.coefficient) == 1 for term in inner)
            return (Term(1.0, factors),) if tied else inner
    return (Term(1.0, factors),)


def _sum(terms: Sum, prices: Prices) -> Sum:
    """With like terms merged, and brackets that multiply nothing opened."""
    merged: dict[tuple[Factor, ...], float] = {}
    for term in terms:
        if term.coefficient:
            coefficient, factors = _product(term, prices)
            parts = _opened(coefficient, factors)
            for part in parts:
                merged[part.factors] = merged.get(part.factors, 0.0) + coefficient * part.coefficient
    return tuple(Term(coefficient, factors) for factors, coefficient in merged.items() if coefficient)


def simplest(terms: Sum, prices: Prices, *, factoring: bool = True) -> Sum:
    """The same function, written as cheaply as these rules can; or nothing, if its numbers overflow."""
    try:
        terms = _sum(terms, prices)
        if factoring and len(terms) > 1 and _common(terms, prices, 1.0):
            return (_product(Term(1.0, (Factor(terms),)), prices),)
    except (OverflowError, ZeroDivisionError):
        return ()
    return terms


def cleared(terms: Sum) -> Sum:
    """With denominators cleared from brackets where a handbook would: √(x² + y²), not x·√(1 + y²/x²); s/(K + s)."""
    return tuple(map(_cleared, terms))


def from_baseline(term: Term, states: frozenset[int]) -> Term:
    """With a factor for each state written from the usual one, as a·(1 + b·state) and not a·(b + state)."""
    if term.coefficient in COEFFICIENTS:
        return term
    coefficient, factors = term.coefficient, []
    for factor in term.factors:
        if isinstance(factor.base, tuple) and factor.power == 1 and not factor.function:
            constant = next((part.coefficient for part in factor.base if not part.factors), 0.0)
            if constant > 0 and inputs_of(factor.base) <= states and any(abs(p.coefficient) == 1 for p in factor.base):
                coefficient, factor = coefficient * constant, Factor(_divided(factor.base, Term(constant)))
        factors.append(factor)
    return Term(coefficient, tuple(factors))


def _rising_term(terms: Sum, outside: dict[int, float]) -> Term | None:
    """In x / (1 + b·x), the term b·x, if b is free. Divided by b, the constants are the top and the half-way point."""
    if len(terms) != 2 or terms[0].factors or terms[1].coefficient in COEFFICIENTS or terms[1].coefficient < 0:
        return None
    shared = all(isinstance(base, int) and outside.get(base) == power for base, power, _ in terms[1].factors)
    return terms[1] if shared else None


def _cleared(term: Term) -> Term:
    outside = {base: power for base, power, _ in term.factors if isinstance(base, int)}
    coefficient, inner = term.coefficient, []
    for base, power, function in term.factors:
        if isinstance(base, int):
            continue
        base = cleared(base)
        saturation = power == -1 and len(base) == 2 and all(f.power < 0 for part in base for f in part.factors)
        divisors = [(index, power) for part in base for index, power, _ in part.factors if isinstance(index, int)]
        for index in () if function else sorted({index for index, power in divisors if power < 0}):
            least = min(power for other, power in divisors if other == index)
            moved = _exact(round(outside.get(index, 0.0) + least * power, 12))
            if least in POWERS and (saturation or abs(moved) < abs(outside.get(index, 0.0))):
                base, outside[index] = _divided(base, Term(1.0, (Factor(index, least),))), moved
        if not function and power == -1 and (rising := _rising_term(base, outside)):
            base, coefficient = _divided(base, Term(rising.coefficient)), coefficient / rising.coefficient
        inner.append(Factor(base, power, function))
    return Term(coefficient, (*(Factor(base, power) for base, power in outside.items() if power), *inner))
