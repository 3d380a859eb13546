"""The windows that open as tabs. A new one is a module here and a line in WINDOWS, which also gives it its action."""

from dataclasses import dataclass

from neuropro.engine.analysis import nomogram, risk
from neuropro.engine.analysis.boundary import obstacle as lacks_plane
from neuropro.engine.analysis.forecast import obstacle as lacks_series
from neuropro.engine.analysis.pictures import obstacle as lacks_pixels
from neuropro.engine.analysis.surface import obstacle as lacks_pair
from neuropro.engine.models.ftf import lacks_functions
from neuropro.gui.workspace import Obstacle, needs_data, needs_network, needs_nothing, needs_suitable, needs_table
from neuropro.language import phrase

MORE = "network/" + phrase("More")  # what the lab manual does not name, so that the menu fits a small screen


@dataclass(frozen=True)
class Tab:
    title: str
    source: str  # module.Class in this package; it is imported when first shown
    icon: str
    tip: str = ""
    obstacle: Obstacle = needs_network
    shortcut: str = ""
    menu: str = "network"  # a key of `actions.MENUS`; empty for a window that only commands open


WINDOWS = {
    "testing": Tab(
        phrase("Testing"),
        "testing.TestingWindow",
        "test",
        phrase("Compare the network's predictions with the known values, on this table or another."),
        shortcut="F6",
    ),
    "significance": Tab(
        phrase("Input significance"),
        "significance.SignificanceWindow",
        "significance",
        phrase("How much each input matters to the network's answers."),
        needs_data,
        "F7",
    ),
    "verbal": Tab(
        phrase("Verbalization"),
        "verbal.VerbalWindow",
        "verbal",
        phrase("The network as formulas that you can work through by hand."),
        shortcut="F8",
    ),
    "diagram": Tab(
        phrase("Diagram"),
        "diagram.DiagramWindow",
        "diagram",
        phrase("See the network, name its neurons, and change a weight by hand."),
        shortcut="Ctrl+F8",
    ),
    "what_if": Tab(
        phrase("What if"),
        "what_if.WhatIfWindow",
        "parameters",
        phrase("Type or slide a new case, and see the answer and what each input contributed."),
        shortcut="Ctrl+F6",
    ),
    "risk": Tab(
        phrase("Risk"),
        "risk.RiskWindow",
        "test",
        phrase("AUC, calibration, the decision curve, a cut-off, odds ratios and the points card."),
        needs_suitable(risk.obstacle),
        "Shift+F6",
    ),
    "nomogram": Tab(
        phrase("Nomogram"),
        "nomogram.NomogramWindow",
        "plot",
        phrase("An additive model as rulers, on which an answer can be read without a computer."),
        needs_suitable(nomogram.obstacle, needs_network),
        menu=MORE,
    ),
    "surface": Tab(
        phrase("Response surface"),
        "surface.SurfaceWindow",
        "plot",
        phrase("The answer over any two inputs, as contours with the measured rows."),
        lambda workspace: needs_network(workspace) or lacks_pair(workspace.project.study().space),
        menu=MORE,
    ),
    "best_inputs": Tab(
        phrase("Best inputs"),
        "best_inputs.BestInputsWindow",
        "search",
        phrase("Find the inputs that give the highest, the lowest or a required answer, or do so at the least cost."),
        menu=MORE,
    ),
    "boundary": Tab(
        phrase("Decision boundary"),
        "boundary.BoundaryWindow",
        "plot",
        phrase("For two inputs: the rows, and the network's answer at every point, as it learns."),
        needs_suitable(lacks_plane),
        menu=MORE,
    ),
    "functions": Tab(
        phrase("Tabular functions"),
        "functions.FunctionsWindow",
        "plot",
        phrase("The function of each hidden neuron of an FTF network."),
        needs_suitable(lambda network: lacks_functions(network.model)),
        menu=MORE,
    ),
    "pictures": Tab(
        phrase("Pictures"),
        "pictures.PicturesWindow",
        "table",
        phrase("For inputs that are pixels: each row as a picture, with the network's answer."),
        needs_suitable(lacks_pixels),
        menu=MORE,
    ),
    "forecast": Tab(
        phrase("Forecast"),
        "forecast.ForecastWindow",
        "clock",
        phrase("Continue a time series, and compare that with repeating its last value."),
        lambda workspace: needs_data(workspace) or lacks_series(workspace.project.study().series[0]),
        menu=MORE,
    ),
    "comparison": Tab(
        phrase("Compare networks"),
        "comparison.ComparisonWindow",
        "compare",
        phrase("The project's networks side by side, by size and honest score."),
        menu=MORE,
    ),
    "check": Tab(
        phrase("Data check"),
        "check.CheckWindow",
        "warning",
        phrase("Look for conflicts, gaps, outliers and other things that keep a network from learning."),
        needs_table,
        menu="table",
    ),
    "outlook": Tab(
        phrase("Forecast a series"),
        "outlook.OutlookWindow",
        "clock",
        phrase("Continue a dated column, with a 95% band. Its season and trend are found from its past."),
        needs_table,
        menu="table",
    ),
    "start": Tab(phrase("Start page"), "start.StartWindow", "home", obstacle=needs_nothing, menu="view"),
    "training": Tab(phrase("Training and simplification"), "training.TrainingWindow", "plot", menu="view"),
    "help": Tab(phrase("Manual"), "manual.ManualWindow", "help", obstacle=needs_nothing, shortcut="F1", menu="help"),
    "find": Tab(phrase("Find formula"), "finding.FindWindow", "formula", obstacle=needs_nothing, menu=""),
    "data": Tab(phrase("Data"), "data.DataWindow", "table", obstacle=needs_table, menu=""),
}
