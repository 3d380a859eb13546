"""The model as a JavaScript function, for the web calculator."""

from collections.abc import Sequence
from typing import ClassVar

from neuropro import formula as f
from neuropro.export.code.printing import CodePrinter, packed
from neuropro.export.program import Program

_HELPERS = {
    "if": "const IF = (condition, then, otherwise) => (isFinite(condition) ? (condition ? then : otherwise) : NaN);",
    "isblank": "const ISBLANK = (value) => +!isFinite(value);",
    "iferror": "const IFERROR = (value, fallback) => (isFinite(value) ? value : fallback);",
    "interpolate": """function interpolate(x, xs, ys) {
    if (!isFinite(x)) return NaN;
    x = Math.min(Math.max(x, xs[0]), xs[xs.length - 1]);
    let right = 1;
    while (xs[right] < x) right++;
    return ys[right - 1] + (ys[right] - ys[right - 1]) * (x - xs[right - 1]) / (xs[right] - xs[right - 1]);
}""",
}


class _JavaScript(CodePrinter):
    language, nan, pow = "javascript", "NaN", "Math.pow"
    helpers: ClassVar = _HELPERS

    def strict(self, name: str, parameters: str, body: str) -> str:
        finite = " && ".join(f"isFinite({letter})" for letter in parameters)
        return f"const {name} = ({', '.join(parameters)}) => ({finite} ? +({body}) : NaN);"


def source(program: Program, results: Sequence[f.Ref]) -> str:
    """`model(given)` takes the fields as their readers give them, and returns these results by their keys.

    The source holds no word of the user's, so it is safe inside a web page.
    """
    printer = _JavaScript(program)
    lines = [f"    const {line.key} = {printer.say(line.expression)};" for line in program.lines_for(results)]
    keys = "\n        ".join(packed([f"{key}," for key in dict.fromkeys(result.key for result in results)]))
    functions = [f"const {identifier} = (A) => {body};" for identifier, _, body in printer.function_bodies()]
    tables = [f"const {name} = [\n    {items}\n];" for name, items in printer.table_rows()]
    model = ["function model(given) {", *lines, f"    return {{{keys}}};", "}"]
    return "\n".join([*printer.needed.values(), *tables, *functions, *model]) + "\n"
