"""Works through a verbal description as a careful student would: from its text alone, sharing no code with it."""

import math
import re

import numpy as np

from neuropro.language import speaking, tr

NAME = r"(?:\[(?:[^\]]|\]\])*\]|[^\W\d]\w*'*)"
STATE = r'"(?:[^"]|"")*"'
FUNCTIONS = {
    "abs": abs,
    "exp": math.exp,
    "ln": math.log,
    "sqrt": math.sqrt,
    "tanh": math.tanh,
    "max": max,
    "min": min,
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
            inputs, outputs = (
                sections.pop(tr(title)) for title in ("Input fields (symptoms)", "Output fields (final syndromes)")
            )
            fills = [
                pattern(tr("If {field} is missing, take {value}."), field=NAME, value="-?" + self.number),
                pattern(tr("If {field} is missing or has another state, take {value}."), field=NAME, value=STATE),
            ]
            self.is_state = pattern(tr("1 if {field} is {state}, otherwise -1"), field=NAME, state=STATE)
            winner = pattern(tr("{field} = the state with the largest of: {votes}"), field=NAME, votes=".*")
        self.inputs, self.outputs = dict(map(self.field, inputs)), dict(map(self.field, outputs))
        self.fills, self.steps, self.functions = {}, [], dict(FUNCTIONS)
        for line in (line.strip() for lines in sections.values() for line in lines):
            if found := fills[0].fullmatch(line):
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
        for found in re.finditer(rf"{self.is_state.pattern}|(?P<n>{self.number})|(?P<w>{NAME})(?P<call>\()?|\S", text):
            word = found[0]
            if found["state"]:
                word = f"(1 if v[{bare(found['field'])!r}] == {bare(found['state'])!r} else -1)"
            elif found["n"]:
                word = word.replace(",", ".")
            elif found["w"]:
                word = f"F[{bare(found['w'])!r}](" if found["call"] else f"v[{bare(word)!r}]"
            elif word == "|":
                word = "abs(" if previous[-1] in "(+-*/," else ")"
            else:
                assert word in "()+-*/;→", text
                word = "," if word in ";→" else word
            words.append(previous := word)
        return " ".join(words)

    def answers(self, row):
        values = {}
        for name, states in self.inputs.items():
            value = row[name]
            if states and value is not None:
                exact = [state for state in states if state == value]
                value = next(iter(exact or (state for state in states if same(value, state))), None)
            values[name] = value
        if all(value is None for value in values.values()):
            return [None] * len(self.outputs)
        values = {name: self.fills.get(name) if value is None else value for name, value in values.items()}
        if None in values.values():
            return [None] * len(self.outputs)
        for name, code in self.steps:
            assert name not in values, f"{name} is defined twice"
            values[name] = eval(code, {"v": values, "F": self.functions})
        return [values[name] for name in self.outputs]
