"""Expressions as Excel writes them, with no function newer than Excel 2007. An error value is undefined."""

import math

from neuropro import formula as f
from neuropro.formula.printing import ATOM, SUM, Printed, Printer, digits

SMALLEST = 1e-307  # Excel refuses a number nearer to zero


class ExcelPrinter(Printer):
    times, over, separator = "*", "/", ","

    def number(self, value: float) -> str:
        if math.isnan(value):
            return "NA()"
        return digits(value if abs(value) > SMALLEST else 0).removesuffix(".0").upper()

    def total(self, terms: list[str]) -> str:
        return "".join(term[0] + term[2:] for term in terms).removeprefix("+")

    def builtin(self, name: str, *arguments: str) -> str:
        """A call of one of Excel's functions, on printed arguments."""
        return f"{name}({self.separator.join(arguments)})"

    def test(self, condition: f.Expression) -> str:
        """As TRUE or FALSE."""
        if isinstance(condition, f.Compare):
            return self.say(condition.left, SUM) + condition.relation + self.say(condition.right, SUM)
        return self.say(condition, SUM) + "<>0"

    def compare(self, relation: f.Relation, left: f.Expression, right: f.Expression) -> Printed:
        return self.builtin("IF", self.say(left, SUM) + relation + self.say(right, SUM), "1", "0"), ATOM

    def choice(self, condition: f.Expression, then: f.Expression, otherwise: f.Expression) -> Printed:
        return self.builtin("IF", self.test(condition), self.say(then), self.say(otherwise)), ATOM

    def power(self, base: f.Expression, exponent: f.Expression) -> Printed:
        """A spreadsheet's own rules differ for 0^0, and for an odd root of a negative number."""
        value, x, y = f.constant_of(exponent), self.say(base, ATOM), self.say(exponent, ATOM)
        power = self.builtin("POWER", self.say(base), self.say(exponent))
        if value and value == round(value):
            return power, ATOM
        if value:
            return self.builtin("IF", f"{x}<0", self.builtin("NA"), power), ATOM
        odd = self.builtin("AND", f"{x}<0", f"{y}<>{self.builtin('INT', y)}")
        return self.builtin("IF", odd, self.builtin("NA"), self.builtin("IF", f"{y}=0", "1", power)), ATOM

    def call(self, name: str, arguments: tuple[f.Expression, ...]) -> Printed:
        if name == "isblank":
            return self.builtin("IF", self.builtin("ISNUMBER", self.say(arguments[0])), "0", "1"), ATOM
        return self.builtin(str(f.FUNCTIONS[name].spelling("excel")), *map(self.say, arguments)), ATOM
