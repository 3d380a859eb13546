"""Works through a verbal description as a careful student would: from its text alone, sharing no code with it."""

import re

import numpy as np

from neuropro.language import speaking, tr

NAME = r"(?:\[(?:[^\]]|\]\])*\]|[^\W\d]\w*'*)"
STATE = r'"(?:[^"]|"")*"'
UNSEEN = object()
SIGNS = {";": ",", "→": ",", "^": "**", "=": "==", "<>": "!=", "<=": "<=", ">=": ">="}
FUNCTIONS = {
    "number": np.float64,
    **{name: getattr(np, name) for name in ("abs", "exp", "sqrt", "tanh", "sin", "cos", "tan", "log10", "floor")},
    **{name: getattr(np, name) for name in ("arcsin", "arccos", "arctan", "sign")},
    "ln": np.log,
    "max": lambda *values: np.max(values),
    "min": lambda *values: np.min(values),
    "if": lambda condition, then, otherwise: then if condition else otherwise,
    "step": lambda level: float(level > 0),
    "interpolate": lambda x, *nodes: float(np.interp(x, nodes[::2], nodes[1::2])),
}


def bare(token):
    return token[1:-1].replace(token[-1] * 2, token[-1]) if token[0] in '["' else token


def pattern(template, **parts):
    return re.compile(re.sub(r"\\{(\w+)\\}", lambda m: f"(?P<{m[1]}>{parts[m[1]]})", re.escape(template)))


def same(value, state):
    if "".join(str(value).split()).casefold() == "".join(state.split()).casefold():
        return True
    try:
        return float(value) == float(state)
    except ValueError:
        return False


class Description:
    def __init__(self, text, language):
        self.number = rf"\d+(?:{',' if language == 'ru' else '[.]'}\d+)?(?:e[-+]\d+)?"
        with speaking(language):
            sections = {block.split(":\n")[0]: block.split("\n")[1:] for block in text.strip().split("\n\n")}
            sections.pop(tr("Rules in words"), None)
            titles = ("Input fields (symptoms)", "Output fields (final syndromes)")
            titles = titles if tr(titles[1]) in sections else ("Inputs", "Outputs")
            inputs, outputs = (sections.pop(tr(title)) for title in titles)
            fills = [
                pattern(tr("If {field} is missing, take {value}."), field=NAME, value="-?" + self.number),
                pattern(tr("If {field} is missing or has another state, take {value}."), field=NAME, value=STATE),
            ]
            self.is_state = pattern(tr("1 if {field} is {state}, otherwise -1"), field=NAME, state=STATE)
            self.was_gap = pattern(tr("1 if {field} was missing, otherwise 0").replace("field", "gap"), gap=NAME)
            replacing = [
                pattern(tr("If {field} is {old}, read it as {new}."), field=NAME, old=STATE, new=STATE),
                pattern(tr("If {field} is {old}, it is missing."), field=NAME, old=STATE),
            ]
            self.needs_an_input = tr("If every input is missing, there is no answer.") in text
            computing_ends = tr("A computed field is missing if a field that it needs is, or if it is undefined.")
            winner = pattern(tr("{field} = the state with the largest of: {votes}"), field=NAME, votes=".*")
        self.inputs, self.outputs = dict(map(self.field, inputs)), dict(map(self.field, outputs))
        self.fills, self.steps, self.functions = {}, [], dict(FUNCTIONS)
        self.replacements, self.computing = [], []
        for line in (line.strip() for lines in sections.values() for line in lines):
            if line == computing_ends:
                self.computing, self.steps = self.steps, []
            elif found := replacing[0].fullmatch(line) or replacing[1].fullmatch(line):
                new = found.groupdict().get("new")
                self.replacements.append((bare(found["field"]), bare(found["old"]), new and bare(new)))
            elif found := fills[0].fullmatch(line):
                self.fills[bare(found["field"])] = float(found["value"].replace(",", "."))
            elif found := fills[1].fullmatch(line):
                self.fills[bare(found["field"])] = bare(found["value"])
            elif found := winner.fullmatch(line):
                votes = re.findall(rf"({STATE}): ((?:{NAME}|[^\[\"])*?)(?:; (?=\")|$)", found["votes"])
                listed = ", ".join(f"{bare(state)!r}: {self.python(vote)}" for state, vote in votes)
                self.step(found["field"], f"(lambda votes: max(votes, key=votes.get))({{{listed}}})")
            elif found := re.fullmatch(rf"({NAME})\(A\) = (.*)", line):
                body = eval(f"lambda v: {self.python(found[2])}", {"F": self.functions})
                self.functions[bare(found[1])] = lambda level, body=body: body({"A": level})
            elif found := re.fullmatch(rf"({NAME}) = (.*)", line):
                self.step(found[1], self.python(found[2]))
            else:
                assert line.endswith("."), f"neither a step nor an explanation: {line}"

    def field(self, line):
        name, about = re.fullmatch(rf"({NAME}): (.*)", line.strip()).groups()
        return bare(name), [bare(state) for state in re.findall(STATE, about)]

    def step(self, name, code):
        self.steps.append((bare(name), compile(code, name, "eval")))

    def python(self, text):
        words, previous = [], "("
        phrases = f"{self.is_state.pattern}|{self.was_gap.pattern}|(?P<text>{STATE})"
        for found in re.finditer(rf"{phrases}|(?P<n>{self.number})|(?P<w>{NAME})(?P<call>\()?|[<>]=|<>|\S", text):
            word = found[0]
            if found["state"]:
                word = f"(1 if v[{bare(found['field'])!r}] == {bare(found['state'])!r} else -1)"
            elif found["gap"]:
                word = f"({bare(found['gap'])!r} in v['gaps', ])"
            elif found["text"]:
                word = repr(bare(word))
            elif found["n"]:
                word = f"F['number']({word.replace(',', '.')})"
            elif word in ("and", "or"):
                pass
            elif found["w"]:
                word = f"F[{bare(found['w'])!r}](" if found["call"] else f"v[{bare(word)!r}]"
            elif word == "|":
                word = "abs(" if previous[-1] in "(+-*/,<>=" else ")"
            else:
                assert word in SIGNS or word in "()+-*/<>", text
                word = SIGNS.get(word, word)
            words.append(previous := word)
        return " ".join(words)

    def read(self, name, value):
        for field, old, new in self.replacements:
            value = new if field == name and value is not None and same(value, old) else value
        if value is None or not self.inputs[name]:
            return value if value is None else np.float64(value)
        exact = [state for state in self.inputs[name] if state == value]
        return next(iter(exact or (state for state in self.inputs[name] if same(value, state))), UNSEEN)

    @np.errstate(all="ignore")
    def answers(self, row, wanted):
        values = {name: self.read(name, row[name]) for name in self.inputs}
        for name, code in self.computing:
            gappy = any(values[field] is None for field in values if field in code.co_consts)
            value = None if gappy else eval(code, {"v": values, "F": self.functions})
            values[name] = value if isinstance(value, str) or (value is not None and np.isfinite(value)) else None
        used = self.fills or [name for name in values if any(name in code.co_consts for _, code in self.steps)]
        gaps = {name for name in used if values[name] is None or values[name] is UNSEEN}
        if (self.needs_an_input and len(gaps) == len(used)) or gaps - set(self.fills):
            return [None] * len(wanted)
        values |= {name: self.fills[name] for name in gaps} | {("gaps",): gaps}
        for name, code in self.steps:
            assert name not in values, f"{name} is defined twice"
            values[name] = eval(code, {"v": values, "F": self.functions})
        return [values[name] if isinstance(values[name], str) or np.isfinite(values[name]) else None for name in wanted]
