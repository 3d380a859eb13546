"""A blend written out as a formula over past values and time, which gives the very same forecast."""

from dataclasses import dataclass

import numpy as np

from neuropro import formula
from neuropro.engine.data.coding import short
from neuropro.engine.forecasting.blend import Blend, Member, Scale
from neuropro.formula.printing import Printer
from neuropro.language import listed, localized, phrase, tr

DIGITS = 5
TIME = formula.Value("t")
LETTERS = {"arima": "A", "smoothing": "B", "theta": "C"}
METHODS = {
    "arima": phrase("Autoregression (ARIMA)"),
    "smoothing": phrase("Exponential smoothing, with the whole trend"),
    "theta": phrase("The theta method, with half the trend"),
}


@dataclass(frozen=True)
class Recurrence:
    """Lines to work out in turn for t = 1, 2, 3…, the steps after the last value. The last line is the forecast.

    A line may read `t`, the lines above it, and earlier values of z and e under such names as `z(t-12)`. Those of
    t ≤ 0 are in `past`, the latest last. After that z is its own line, and e is 0.
    """

    lines: dict[str, formula.Expression]
    past: dict[str, tuple[float, ...]]
    remarks: dict[str, str]  # on some of the lines

    def text(self) -> str:
        """For people, from the result down to its parts."""
        printer, lines = _Readable(), []
        for name, expression in reversed(self.lines.items()):
            if name in self.remarks:
                lines += ["", self.remarks[name]]
            lines.append(f"{name} = {printer.say(expression)}")
        if past := {name: values for name, values in self.past.items() if values}:
            lines += ["", tr("Starting values, up to t = 0:")]
            lines += [f"{name}: {listed(map(printer.number, values))}" for name, values in past.items()]
        return "\n".join(lines).strip()


class _Readable(Printer):
    times = "·"

    def number(self, value: float) -> str:
        return localized(super().number(short(value, DIGITS)))

    def name(self, text: str) -> str:
        return text

    def lookup(self, lookup: formula.Lookup) -> tuple[str, int]:
        """Only seasons are tables."""
        return tr("in turn, from t = 1: {values}").format(values=listed(map(self.number, lookup.ys))), 0


def _lagged(name: str, lag: int) -> formula.Value:
    return formula.Value(f"{name}(t-{lag})")


def written(blend: Blend, values: np.ndarray, name: str, steps: int) -> Recurrence:
    """For the values without gaps from which the blend forecasts. A bound that the steps never reach is left out."""
    lines: dict[str, formula.Expression] = {}
    past: dict[str, tuple[float, ...]] = {}
    remarks = {}
    for member in reversed(blend.members):
        letter = LETTERS[member.method]
        terms = _wave(member, len(values), f"wave{letter}(t)")
        remark = tr(METHODS[member.method]) + "."
        inner: formula.Expression
        if member.method == "arima":
            past, terms["z(t)"] = _autoregression(member, values)
            parts = [formula.Value(key) for key in reversed(terms)]
            inner = parts[0] if len(parts) == 1 else formula.weighted(np.ones(len(parts)), parts)
            remark += " " + _starting_remark(member, name, bool(past["e"]))
        else:
            level, slope, indices = _trend_and_season(member, values, blend.season)
            if blend.season > 1:
                turn = formula.call("mod", TIME - 1, blend.season)
                terms[f"season{letter}(t)"] = formula.Lookup(turn, tuple(map(float, range(blend.season))), indices)
            inner = formula.weighted([slope, *np.ones(len(terms))], [TIME, *map(formula.Value, terms)], level)
        if member.scale is Scale.ROOT:
            inner = (formula.call("max", inner, 0) if member.paths(values, 1, steps).min() < 0 else inner) ** 2
        lines |= terms | {f"{letter}(t)": formula.call("exp", inner) if member.scale is Scale.LOG else inner}
        remarks[f"{letter}(t)"] = remark
    parts = [formula.Value(f"{LETTERS[member.method]}(t)") for member in blend.members]
    total: formula.Expression = formula.weighted([member.weight for member in blend.members], parts)
    if blend.paths(values, 1, steps)[0].min() == blend.floor:
        total = formula.call("max", total, 0)
    result = f"{name}(t)" if f"{name}(t)" not in lines else f"[{name}](t)"
    remarks[result] = tr("t counts the steps after the last value.")
    return Recurrence(lines | {result: total}, past, remarks)


def _starting_remark(member: Member, name: str, has_noise: bool) -> str:
    scaled = {Scale.PLAIN: name, Scale.ROOT: f"√{name}", Scale.LOG: f"ln({name})"}[member.scale]
    if len(member.wave.amplitudes):
        scaled += " − waveA(t)"
    remark = tr("Up to t = 0, z is {values}.").format(values=scaled)
    return remark + " " + tr("e is the part of z that was not foreseen, and 0 in the future.") if has_noise else remark


def _autoregression(member: Member, values: np.ndarray) -> tuple[dict[str, tuple[float, ...]], formula.Expression]:
    process, adjusted = member.process, member.adjusted(values)
    weights, noise = -np.convolve(process.ar, process.differencing)[1:], process.noise(adjusted)
    terms = [_lagged(name, lag + 1) for name, part in (("z", weights), ("e", noise)) for lag in range(len(part))]
    recurrence = formula.weighted([*weights, *process.ma[1:]], terms, process.mean * process.ar.sum())
    return {"z": tuple(adjusted[len(adjusted) - len(weights) :].tolist()), "e": tuple(noise.tolist())}, recurrence


def _trend_and_season(member: Member, values: np.ndarray, season: int) -> tuple[float, float, tuple[float, ...]]:
    """Smoothing forecasts a straight line and a season, so one season of its forecasts tells them."""
    steps = np.arange(1, season + 1)
    slope = member.process.mean / (len(member.process.differencing) - 1)
    levels = member.paths(values, 1, season)[0] - member.wave.at(len(values) - 1 + steps) - slope * steps
    return float(levels.mean()), slope, tuple((levels - levels.mean()).tolist())


def _wave(member: Member, count: int, name: str) -> dict[str, formula.Expression]:
    """As one cosine for each harmonic, with t at its crest."""
    sizes, cosines = [], []
    for harmonic, (cosine, sine) in enumerate(member.wave.amplitudes, 1):
        period = member.wave.period / harmonic
        crest = (np.arctan2(sine, cosine) / (2 * np.pi) * period - (count - 1)) % period
        sizes.append(np.hypot(cosine, sine))
        cosines.append(formula.call("cos", 2 * np.pi * ((TIME - float(crest)) / period)))
    return {name: formula.weighted(sizes, cosines)} if sizes else {}
