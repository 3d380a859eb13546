"""The model as one file of C99."""

import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from neuropro import formula as f
from neuropro.export.code.printing import CodePrinter, packed
from neuropro.export.program import Program, Target, lower
from neuropro.formula.texts import fold, one_line
from neuropro.language import tr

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

/* With either decimal mark, and with a hyphen or the minus sign of UTF-8. */
static double neuropro_number(const char *text)
{
    char plain[400], *rest;
    size_t length = 0;
    double value;
    while (*text && length < sizeof plain - 1) {
        int minus = !strncmp(text, "\\342\\210\\222", 3);
        plain[length++] = minus ? '-' : *text == ',' ? '.' : *text;
        text += minus ? 3 : 1;
    }
    plain[length] = 0;
    value = strtod(plain, &rest);
    return rest != plain && neuropro_same(rest, "") && neuropro_same(text, "") ? value : NAN;
}

double neuropro_state(int input, const char *text)
{
    double code, found = -1;
    size_t i;
    if (!text || neuropro_same(text, "") || input < 0 || input >= NEUROPRO_INPUTS) return NAN;
    code = neuropro_number(text);
    for (i = 0; i < sizeof neuropro_texts / sizeof *neuropro_texts; i++) {
        if (neuropro_texts[i].input != input) continue;
        if (neuropro_same(text, neuropro_texts[i].key)) return neuropro_texts[i].value;
        if (code == neuropro_texts[i].code) found = neuropro_texts[i].value;
    }
    return neuropro_qualitative[input] ? found : code;
}
"""

_HELPERS = {
    "if": """
static double np_if(double condition, double then, double otherwise)
{
    if (!isfinite(condition)) return NAN;
    return condition != 0 ? then : otherwise;
}
""",
    "isblank": "static double np_isblank(double value) { return !isfinite(value); }",
    "iferror": "static double np_iferror(double value, double fallback) { return isfinite(value) ? value : fallback; }",
    "interpolate": """
static double interpolate(double x, const double *xs, const double *ys, int count)
{
    int left = 0, right = count - 1;
    if (!isfinite(x)) return NAN;
    x = fmin(fmax(x, xs[left]), xs[right]);
    while (right - left > 1) {
        int middle = (left + right) / 2;
        if (xs[middle] <= x) left = middle; else right = middle;
    }
    return ys[left] + (ys[right] - ys[left]) * (x - xs[left]) / (xs[right] - xs[left]);
}
""",
}

_READING = """
    double given[NEUROPRO_INPUTS + 1];
    int i;
    for (i = 0; i < NEUROPRO_INPUTS; i++)
        given[i] = neuropro_qualitative[i] && inputs[i] != floor(inputs[i]) ? NAN : inputs[i];
    (void)given;
"""

_ANSWERING = """
void neuropro_columns(const double *inputs, double *columns)
{
    double chances[NEUROPRO_OUTPUTS];
    int i;
    neuropro_model(inputs, columns, chances);
    for (i = 0; i < NEUROPRO_COLUMNS; i++) if (!isfinite(columns[i])) columns[i] = NAN;
}

int neuropro_predict(const double *inputs, double *outputs, double *probabilities)
{
    double columns[NEUROPRO_COLUMNS], chances[NEUROPRO_OUTPUTS];
    int answered = 1, i;
    neuropro_model(inputs, columns, probabilities ? probabilities : chances);
    for (i = 0; i < NEUROPRO_OUTPUTS; i++) {
        outputs[i] = columns[neuropro_answers[i]];
        if (isfinite(outputs[i])) continue;
        outputs[i] = NAN;
        answered = 0;
    }
    return answered;
}
"""


def _string(text: str) -> str:
    """UTF-8 in octal escapes, which every compiler reads alike. A question mark could begin a trigraph."""
    plain = (chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in text.encode())
    return '"' + "".join(plain) + '"'


def _comment(*lines: str) -> str:
    safe = (re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", one_line(line)) for line in lines)
    return "/* " + "\n * ".join(safe) + " */"


def _array(declaration: str, items: Iterable[str]) -> str:
    return f"static const {declaration} = {{\n" + "".join(f"    {item}\n" for item in items) + "};"


class _C(CodePrinter):
    language, nan, pow = "c", "NAN", "pow"
    helpers: ClassVar = _HELPERS

    def helper_name(self, name: str) -> str:
        return f"np_{name}"

    def strict(self, name: str, parameters: str, body: str) -> str:
        declared = ", ".join(f"double {letter}" for letter in parameters)
        finite = " && ".join(f"isfinite({letter})" for letter in parameters)
        return f"static double {name}({declared}) {{ return {finite} ? (double)({body}) : NAN; }}"

    def table_arguments(self, number: int, lookup: f.Lookup) -> str:
        return f"xs_{number}, ys_{number}, {len(lookup.xs)}"


def _manual(program: Program) -> str:
    def about(field: f.Input | f.Answer) -> str:
        if isinstance(field, f.ClassAnswer) or (isinstance(field, f.Input) and field.states):
            return f"{field.name}: " + ", ".join(f"{index} = {state}" for index, state in enumerate(field.states))
        return f"{field.name}: {field.low:g} .. {field.high:g}"

    return _comment(
        tr("A model made with NeuroPro."),
        "",
        tr("neuropro_predict(inputs, outputs, probabilities) returns 1, or 0 if the row can have no answer."),
        tr("Numbers are in their own units, a state is given by its number, and NAN is a gap."),
        tr("probabilities may be NULL; it gets the probability of each winning class, if the network gives one."),
        tr("neuropro_columns(inputs, columns) gives the answers with their intervals and risks; NAN is no answer."),
        tr("neuropro_state(input, text) reads UTF-8 text as the number of a state, or as a number."),
        tr("neuropro_class(output, value) gives the text of a predicted class, or NULL."),
        tr("Link with -lm, and do not use -ffast-math, which hides gaps."),
        "",
        *(f"inputs[{index}] {about(field)}" for index, field in enumerate(program.formula.asked)),
        *(f"outputs[{index}] {about(answer)}" for index, answer in enumerate(program.formula.answers)),
        *(f"columns[{index}] {column.name}" for index, column in enumerate(program.columns)),
    )


def _tables(program: Program, printer: _C) -> Iterator[str]:
    """What reading a row and naming its answers need. A table may end with a blank item: C has no empty arrays."""
    texts, letters = [], set(" \t\r\n\xa0")
    for place, reader in enumerate(program.readers):
        for key, value in reader.folded.items():
            texts.append(f"{{{place}, {printer.number(value)}, NAN, {_string(key)}}}, {_comment(key)}")
        for code, value in reader.codes.items():
            texts.append(f'{{{place}, {printer.number(value)}, {printer.number(code)}, ""}},')
        for text in reader.spellings:
            letters.update(text + text.upper() + text.lower())
    qualitative = [f"{int(bool(reader.states))}," for reader in program.readers]
    folds = [f"{{{_string(letter)}, {_string(fold(letter))}}}," for letter in sorted(letters) if fold(letter) != letter]
    answers = [f"{program.columns.index(output.columns[0])}," for output in program.outputs]
    yield _array("char neuropro_qualitative[]", packed([*qualitative, "0"]))
    yield _array(
        "struct { int input; double value, code; const char *key; } neuropro_texts[]", [*texts, '{-1, NAN, NAN, ""}']
    )
    yield _array("char *const neuropro_folds[][2]", packed(folds))
    yield _array("int neuropro_answers[]", packed(answers))


def _model(program: Program, printer: _C) -> str:
    results = [*(column.value for column in program.columns), *(output.confidence for output in program.outputs)]
    body = [
        f"const double {line.key} = {printer.say(line.expression)}; {_comment(line.name)}"
        for line in program.lines_for(results)
    ]
    body += [f"columns[{place}] = {column.value.key};" for place, column in enumerate(program.columns)]
    for place, output in enumerate(program.outputs):
        body.append(f"chances[{place}] = {output.confidence.key if output.confidence else 'NAN'};")
    head = "static void neuropro_model(const double *inputs, double *columns, double *chances)\n{"
    return head + _READING + "".join(f"    {line}\n" for line in body) + "}"


def _classes(program: Program) -> str:
    cases = [
        f"    if (output == {place} && value == {index}) return {_string(state)}; {_comment(state)}\n"
        for place, output in enumerate(program.outputs)
        for index, state in enumerate(output.columns[0].states)
    ]
    body = "".join(cases) or "    (void)output;\n    (void)value;\n"
    return f"const char *neuropro_class(int output, double value)\n{{\n{body}    return NULL;\n}}"


def source(formula: f.Formula) -> str:
    program = lower(formula, Target("c"))
    printer = _C(program)
    model = _model(program, printer)
    functions = [
        f"static double {identifier}(double A) {_comment(name)}\n{{\n    return {body};\n}}"
        for identifier, name, body in printer.function_bodies()
    ]
    counts = {"INPUTS": program.readers, "OUTPUTS": program.outputs, "COLUMNS": program.columns}
    parts = [
        _manual(program),
        "#include <math.h>\n#include <stdlib.h>\n#include <string.h>",
        "\n".join(f"#define NEUROPRO_{name} {len(items)}" for name, items in counts.items()),
        *_tables(program, printer),
        *(_array(f"double {name}[]", [items]) for name, items in printer.table_rows()),
        *printer.needed.values(),
        *functions,
        model,
        _ANSWERING,
        _classes(program),
        _MATCHING,
    ]
    return "\n\n".join(part.strip() for part in parts) + "\n"
