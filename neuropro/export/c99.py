"""The network as one file of C99."""

import re
from collections.abc import Iterable, Iterator

from neuropro import formula as f
from neuropro.engine.data.coding import state_numbers
from neuropro.export.printing import CodePrinter, digits, expressions, one_line
from neuropro.language import tr
from neuropro.tables import fold

_MATCHING = """
static int neuropro_same(const char *text, const char *key)
{
    while (*text) {
        const char *letter = text;
        size_t taken = 1, length = 1, i;
        for (i = 0; i < sizeof neuropro_folds / sizeof *neuropro_folds; i++)
            if (!strncmp(text, neuropro_folds[i][0], strlen(neuropro_folds[i][0]))) {
                letter = neuropro_folds[i][1];
                taken = strlen(neuropro_folds[i][0]);
                length = strlen(letter);
            }
        if (strncmp(key, letter, length)) return 0;
        text += taken;
        key += length;
    }
    return !*key;
}

double neuropro_state(int input, const char *text)
{
    char *rest;
    double code, found = NAN;
    size_t i;
    if (!text) return NAN;
    code = strtod(text, &rest);
    for (i = 0; i < sizeof neuropro_states / sizeof *neuropro_states; i++) {
        if (neuropro_states[i].input != input) continue;
        if (neuropro_same(text, neuropro_states[i].key)) return neuropro_states[i].state;
        if (rest != text && code == neuropro_states[i].code && neuropro_same(rest, ""))
            found = neuropro_states[i].state;
    }
    return found;
}
"""

_HELPERS = {
    "interpolate": """
static double interpolate(double x, const double *xs, const double *ys, int count)
{
    int left = 0, right = count - 1;
    x = fmin(fmax(x, xs[left]), xs[right]);
    while (right - left > 1) {
        int middle = (left + right) / 2;
        if (xs[middle] <= x) left = middle; else right = middle;
    }
    return ys[left] + (ys[right] - ys[left]) * (x - xs[left]) / (xs[right] - xs[left]);
}
""",
    "winner": """
static int winner(const double *votes, int count)
{
    int best = 0, i;
    for (i = 1; i < count; i++) if (votes[i] > votes[best]) best = i;
    return best;
}
""",
    "chance": """
static double chance(const double *votes, int count, double gain)
{
    double best = votes[winner(votes, count)], total = 0;
    int i;
    for (i = 0; i < count; i++) total += exp(gain * (votes[i] - best));
    return 1 / total;
}
""",
}

_GAPS = """
    double given[NEUROPRO_INPUTS];
    int known = 0, i;
    for (i = 0; i < NEUROPRO_OUTPUTS; i++) {
        outputs[i] = NAN;
        if (probabilities) probabilities[i] = NAN;
    }
    for (i = 0; i < NEUROPRO_INPUTS; i++) {
        double value = inputs[i];
        int states = neuropro_inputs[i].states;
        int gap = !isfinite(value) || (states && (value < 0 || value >= states || value != floor(value)));
        given[i] = gap ? neuropro_inputs[i].fill : value;
        if (isnan(given[i])) return 0;
        known += !gap;
    }
    if (!known) return 0;
"""


def _string(text: str) -> str:
    """UTF-8 in octal escapes, which every compiler reads alike. A question mark could begin a trigraph."""
    plain = (chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in text.encode())
    return '"' + "".join(plain) + '"'


def _comment(*lines: str) -> str:
    safe = (re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", one_line(line)) for line in lines)
    return "/* " + "\n * ".join(safe) + " */"


def _array(declaration: str, items: Iterable[str]) -> str:
    return declaration + " = {\n" + "".join(f"    {item}\n" for item in items) + "};"


class _C(CodePrinter):
    def is_state(self, field: str, state: str) -> str:
        return f"({self.value(field)} == {self.states[field][state]} ? 1.0 : -1.0)"

    def call(self, name: str, arguments: list[str]) -> str:
        if name == "step":
            return f"({arguments[0]} > 0 ? 1.0 : 0.0)"
        if name in ("max", "min") and (half := len(arguments) // 2):
            return f"f{name}({self.call(name, arguments[:half])}, {self.call(name, arguments[half:])})"
        if name in ("max", "min"):
            return arguments[0]
        return {"abs": "fabs", "ln": "log"}.get(name, name) + f"({arguments[0]})"

    def lookup(self, lookup: f.Lookup) -> str:
        table = self.table(lookup)
        return f"interpolate({self.say(lookup.argument)}, xs_{table}, ys_{table}, {len(lookup.xs)})"

    def total(self, terms: list[str]) -> str:
        return "\n        ".join(self.packed([super().total(terms[:1]), *terms[1:]]))

    def answer(self, index: int, answer: f.NumberAnswer | f.ClassAnswer) -> Iterator[str]:
        if isinstance(answer, f.NumberAnswer):
            yield f"outputs[{index}] = {self.say(answer.expression)}; {_comment(answer.name)}"
            return
        votes = f"votes_{index}, {len(answer.votes)}"
        listed = "\n        ".join(self.packed([self.say(vote) + "," for vote in answer.votes]))
        yield f"const double votes_{index}[] = {{{listed[:-1]}}};"
        yield f"outputs[{index}] = winner({votes}); {_comment(answer.name)}"
        if answer.gain is not None:
            yield f"if (probabilities) probabilities[{index}] = chance({votes}, {digits(answer.gain)});"


def _manual(formula: f.Formula) -> str:
    def about(one: f.Input | f.NumberAnswer | f.ClassAnswer) -> str:
        if isinstance(one, f.ClassAnswer) or (isinstance(one, f.Input) and one.states):
            return f"{one.name}: " + ", ".join(f"{index} = {state}" for index, state in enumerate(one.states))
        return f"{one.name}: {one.low:g} .. {one.high:g}"

    return _comment(
        tr("A neural network made with NeuroPro."),
        "",
        tr("neuropro_predict(inputs, outputs, probabilities) returns 1, or 0 if the row can have no answer."),
        tr("Numbers are in their own units, a state is given by its number, and NAN is a gap."),
        tr("probabilities may be NULL; it gets the probability of each winning class, if the network gives one."),
        tr("neuropro_state(input, text) finds the number of a state from its UTF-8 text, or gives NAN."),
        tr("neuropro_class(output, value) gives the text of a predicted class, or NULL."),
        tr("Link with -lm, and do not use -ffast-math, which hides gaps."),
        "",
        *(f"inputs[{index}] {about(one)}" for index, one in enumerate(formula.inputs)),
        *(f"outputs[{index}] {about(one)}" for index, one in enumerate(formula.answers)),
    )


def _inputs(formula: f.Formula) -> Iterator[str]:
    """The tables that reading a row needs. Each ends with a blank item, as C has no empty arrays."""
    fields, states, letters = [], [], set[str]()
    for place, one in enumerate(formula.inputs):
        fill = (
            "NAN" if one.fill is None else one.states.index(one.fill) if isinstance(one.fill, str) else digits(one.fill)
        )
        fields.append(f"{{{len(one.states)}, {fill}}}, {_comment(one.name)}")
        codes = {index: digits(number) for number, index in state_numbers(one.states).items()}
        for index, state in enumerate(one.states):
            states.append(f"{{{place}, {index}, {codes.get(index, 'NAN')}, {_string(fold(state))}}}, {_comment(state)}")
            letters.update(state + state.upper() + state.lower())
    folds = [one for one in sorted(letters | set(" \t\r\n\xa0")) if fold(one) != one]
    yield _array("static const struct { int states; double fill; } neuropro_inputs[]", fields)
    yield _array(
        "static const struct { int input, state; double code; const char *key; } neuropro_states[]",
        [*states, '{-1, 0, NAN, ""}'],
    )
    pairs = [f"{{{_string(one)}, {_string(fold(one))}}}," for one in folds]
    yield _array("static const char *const neuropro_folds[][2]", CodePrinter.packed(pairs))


def _classes(classes: dict[int, f.ClassAnswer]) -> str:
    cases = [
        f"    if (output == {place} && value == {index}) return {_string(state)}; {_comment(state)}\n"
        for place, answer in classes.items()
        for index, state in enumerate(answer.states)
    ]
    body = "".join(cases) or "    (void)output;\n    (void)value;\n"
    return f"const char *neuropro_class(int output, double value)\n{{\n{body}    return NULL;\n}}"


def source(formula: f.Formula) -> str:
    printer = _C(formula)
    classes = {index: one for index, one in enumerate(formula.answers) if isinstance(one, f.ClassAnswer)}
    functions = [
        f"static double {printer.functions[one.name]}(double A) {_comment(one.name)}\n"
        f"{{\n    return {printer.say(one.body)};\n}}"
        for one in formula.functions
    ]
    read = {part.key for part in expressions(formula) if isinstance(part, f.Ref)}
    body = [
        f"const double {line.key} = {printer.say(line.expression)}; {_comment(line.name)}"
        for line in formula.lines
        if line.key in read
    ]
    body += [line for index, answer in enumerate(formula.answers) for line in printer.answer(index, answer)]
    needs = {
        "interpolate": printer.tables,
        "winner": classes,
        "chance": any(one.gain is not None for one in classes.values()),
    }
    parts = [
        _manual(formula),
        "#include <math.h>\n#include <stdlib.h>\n#include <string.h>",
        f"#define NEUROPRO_INPUTS {len(formula.inputs)}\n#define NEUROPRO_OUTPUTS {len(formula.answers)}",
        *_inputs(formula),
        *(
            _array(f"static const double {axis}_{index}[]", [printer.listed(values)])
            for index, table in enumerate(printer.tables, 1)
            for axis, values in (("xs", table.xs), ("ys", table.ys))
        ),
        *(_HELPERS[name] for name, needed in needs.items() if needed),
        *functions,
        "int neuropro_predict(const double *inputs, double *outputs, double *probabilities)\n{"
        + _GAPS
        + "".join(f"\n    {line}" for line in [*body, "return 1;"])
        + "\n}",
        _classes(classes),
        _MATCHING,
    ]
    return "\n\n".join(part.strip() for part in parts) + "\n"
