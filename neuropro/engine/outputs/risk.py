"""What the outputs that give the risk of an event have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np
import pandas as pd

from neuropro.engine.data.coding import StateCode
from neuropro.engine.outputs.output import Output
from neuropro.engine.outputs.scores import Sample, Score, risk_text
from neuropro.engine.statistics.intervals import Estimate, Z
from neuropro.language import localized, tr

CHANCE = 0.5  # the share of pairs that guessing ranks rightly


class RiskOutput(StateCode, Output):
    """One of the states is the event. The score is the share of pairs of rows that the risks put in the right order."""

    event: int

    gives_risk: ClassVar[bool] = True

    @abstractmethod
    def risks(self, signals: np.ndarray) -> np.ndarray: ...

    @property
    @abstractmethod
    def risk_line(self) -> int:
        """The risk's place among the `measures`."""

    @property
    def event_name(self) -> str:
        return f"{self.name} = {self.states[self.event]}"

    @property
    def measure_title(self) -> str:
        return tr("Risk")

    @property
    def measure_range(self) -> tuple[float, float]:
        return 0.0, 1.0

    @property
    def measure_lines(self) -> Mapping[int, str]:
        return {self.risk_line: self.states[self.event]}

    def explained(self, value: float) -> tuple[int, str]:
        return self.risk_line, tr("Risk of {event}").format(event=self.event_name)

    def results(self, signals: np.ndarray, answered: np.ndarray) -> dict[str, pd.Series]:
        risks = pd.Series(np.where(answered, self.risks(signals), np.nan))
        return super().results(signals, answered) | {"probability": risks}

    def readout(self, signals: np.ndarray, limit: float) -> list[tuple[str, str]]:
        return [(self.explained(0)[1], risk_text(float(self.risks(signals)[0])))]

    def _ranking_score(self, share: Estimate, sample: Sample) -> Score:
        lead = 0.0 if np.isnan(share.value) else Z * (share.value - CHANCE) / max(share.value - share.low, 1e-3)
        return Score(share.value, share.low, share.high, CHANCE, len(sample), lead, subjects=sample.subject_count)

    def figure(self, value: float) -> str:
        return "—" if np.isnan(value) else localized(value, ".3f")

    def detail(self, actual: np.ndarray, signals: np.ndarray, limit: float) -> tuple[str, np.ndarray]:
        return tr("{name}: risk, %"), np.round(100 * self.risks(signals), 1)
