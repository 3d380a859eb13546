"""The lines of a program, each made fit for the target language as it is added."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from neuropro import formula as f
from neuropro.language import tr

MOST_NODES = 150  # of one line; a cell of Excel holds 8,192 characters
MOST_NODES_INSIDE = 24  # of one operand, before it gets a line of its own


@dataclass(frozen=True)
class Target:
    """What a language can take."""

    language: str  # as in the table of functions
    has_functions: bool = True  # or else each is written out, and what it reads twice must be a line
    most_depth: int = 12


class Lines:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.lines: list[f.Line] = []
        self.functions: dict[str, f.Function] = {}
        self.gappy: set[str] = set()
        self.made: dict[f.Expression, f.Ref] = {}

    def add(self, name: str, expression: f.Expression, *, gappy: bool = False) -> f.Ref:
        fitted = self.fitted(expression, name)
        if not gappy:
            return self.store(name, fitted)
        self.gappy.add((ref := self.append(name, fitted)).key)
        return ref

    def append(self, name: str, expression: f.Expression) -> f.Ref:
        self.lines.append(f.Line(f"v{len(self.lines) + 1}", name, expression))
        return f.Ref(self.lines[-1].key)

    def store(self, name: str, expression: f.Expression) -> f.Ref:
        """Nothing is worked out twice."""
        if isinstance(expression, f.Ref):
            return expression
        if expression not in self.made:
            self.made[expression] = self.append(name, expression)
        return self.made[expression]

    def fitted(self, expression: f.Expression, name: str) -> f.Expression:
        """With the functions that the target lacks written out, and whatever is long, deep or repeated moved away."""

        def moved(part: f.Expression) -> f.Expression:
            stays = not f.children(part) or f.Argument() in f.walk(part)
            return part if stays else self.store(tr("{name}: part").format(name=name), part)

        def small(part: f.Expression) -> f.Expression:
            large = f.size_of(part) > MOST_NODES_INSIDE or _depth(part) >= self.target.most_depth
            return moved(part) if large else part

        def written_out(body: f.Expression, values: dict[f.Expression, f.Expression]) -> f.Expression:
            uses = Counter(part for part in f.walk(body) if not f.children(part))
            shared = {hole: moved(value) if uses[hole] > 1 else value for hole, value in values.items()}
            return self.fitted(f.substitute(body, shared), name)

        def defined(define: Callable[..., f.Expression], *values: f.Expression) -> f.Expression:
            holes: list[f.Expression] = [f.Parameter(str(place)) for place in range(len(values))]
            return written_out(define(*holes), dict(zip(holes, values, strict=True)))

        def fit(node: f.Expression) -> f.Expression:
            match node:
                case f.Call(function, values) if self.must_define(function):
                    define = f.FUNCTIONS[function].definition
                    assert define, f"{function} needs a spelling or a definition for {self.target.language}"
                    if f.FUNCTIONS[function].variadic:
                        return reduce(lambda left, right: defined(define, left, right), values)
                    return defined(define, *values)
                case f.Apply(function, value) if self.target.has_functions:
                    if function.name not in self.functions:
                        self.functions[function.name] = f.Function(function.name, self.fitted(function.body, name))
                    return f.Apply(self.functions[function.name], value)
                case f.Apply(function, value):
                    return written_out(function.body, {f.Argument(): value})
                case f.Lookup() | f.Power() if not self.target.has_functions:
                    return f.with_children(node, list(map(moved, f.children(node))))
            return _gathered(f.with_children(node, list(map(small, f.children(node)))), moved)

        return f.rewrite(expression, fit)

    def must_define(self, function: str) -> bool:
        return function != "isblank" and f.FUNCTIONS[function].spelling(self.target.language) is None


def _depth(expression: f.Expression) -> int:
    return 1 + max(map(_depth, f.children(expression)), default=-1)


def of_all(function: str, values: Sequence[f.Expression]) -> f.Expression:
    return f.call(function, *values) if len(values) > 1 else values[0]


def _gathered(node: f.Expression, moved: Callable[[f.Expression], f.Expression]) -> f.Expression:
    """A long sum, minimum or maximum as that of its pieces, each on a line of its own."""
    parts = f.children(node)
    if f.size_of(node) <= MOST_NODES or f.Argument() in f.walk(node):
        return node
    step = max(2, MOST_NODES // 2 // max(map(f.size_of, parts)))
    starts = range(0, len(parts), step)
    match node:
        case f.Sum(terms, constant):
            pieces = [(1.0, moved(f.Sum(terms[start : start + step]))) for start in starts]
            return _gathered(f.Sum(tuple(pieces), constant), moved)
        case f.Call(name):
            return _gathered(f.call(name, *(moved(of_all(name, parts[k : k + step])) for k in starts)), moved)
    return node
