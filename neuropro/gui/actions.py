"""Everything in the menus. An action is one record; the menus, the toolbar and the buttons are made from these."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from neuropro.engine.design import OPTIMIZERS
from neuropro.engine.simplify import STEPS
from neuropro.gui import preferences, theme
from neuropro.gui.commands import application, classics, exports, networks, projects, tables
from neuropro.gui.windows import MORE, WINDOWS
from neuropro.gui.workspace import (
    Obstacle,
    Workspace,
    needs_network,
    needs_nothing,
    needs_operation,
    needs_rest,
    needs_suitable,
    needs_table,
)
from neuropro.language import LANGUAGES, current_language, phrase
from neuropro.project.examples import EXAMPLES
from neuropro.project.exporting import FORMATS, NOTATIONS
from neuropro.project.operations import OPERATIONS

REPLACE_KEYS = "Ctrl+Shift+H" if sys.platform == "darwin" else "Ctrl+H"  # which on macOS hides the application


@dataclass(frozen=True)
class Action:
    key: str
    menu: str  # a key of MENUS; or "parent/phrase", for a submenu that needs no line there
    title: str
    run: Callable[[Workspace], object]
    tip: str = ""
    icon: str = ""
    shortcut: str = ""  # keys, or the name of one of Qt's standard keys
    obstacle: Obstacle = needs_nothing
    checked: Callable[[Workspace], bool] | None = None
    gap: bool = False  # a line above it


MENUS = {
    "file": phrase("&File"),
    "edit": phrase("&Edit"),
    "table": phrase("&Table"),
    "network": phrase("&Network"),
    "export": phrase("Ex&port"),
    "examples": phrase("E&xamples"),
    "view": phrase("&View"),
    "help": phrase("&Help"),
}
SIMPLIFY = "simplify"  # the steps once more, as a list that drops from a button
RECENT = "file/" + phrase("Recent files")
TOOLBAR = ("new", "open", "save", "", "undo", "redo", "", "find", "create", "train", SIMPLIFY, "")
TOOLBAR_WINDOWS = ("show_testing", "show_significance", "show_verbal", "show_diagram", "show_what_if")
TOOLBAR_TITLES = {"show_significance": phrase("Significance")}  # where the menu's own would crowd out others

_STEP_TIPS = {
    "inputs": phrase("Remove the least significant input fields, for as long as the network still does its job."),
    "neurons": phrase("Remove the least significant neurons."),
    "synapses": phrase("Remove the least significant synapses: the weighted links between neurons."),
    "biases": phrase("Remove the least significant biases: the constant, non-homogeneous inputs of neurons."),
    "uniform": phrase("Leave at most a given number of signals going into each neuron."),
    "binarize": phrase("Fix weights at round values, such as -1, 0 and 1."),
    "layers": phrase("Try to do the same job with fewer layers."),
    "all": phrase("Take every step in turn, until none helps."),
}


def _windows(menu: str) -> Iterator[Action]:
    offered = [(key, tab) for key, tab in WINDOWS.items() if tab.menu == menu]
    for index, (key, tab) in enumerate(offered):
        show = partial(Workspace.show, key=key)
        yield Action(f"show_{key}", menu, tab.title, show, tab.tip, tab.icon, tab.shortcut, tab.obstacle, gap=not index)


def _operation(key: str, run: Callable[[Workspace], object], tip: str, icon: str = "", keys: str = "") -> Action:
    menu = "network" if key in ("create", "train") else MORE
    return Action(key, menu, OPERATIONS[key].title, run, tip, icon, keys, needs_operation(key), gap=key == "train")


def _speaks(code: str, workspace: Workspace) -> bool:
    return current_language() == code


def _wears(name: str, workspace: Workspace) -> bool:
    return bool(preferences.get("theme", "system") == name)


# fmt: off
ACTIONS = [
    Action("new", "file", phrase("New project"), projects.new, icon="new", shortcut="New"),
    Action("open", "file", phrase("Open…"), projects.open_any, phrase("Open a project or a table."), "open", "Open"),
    Action("open_table", "file", phrase("Open data file…"), tables.open_table,
           phrase("Add a table to the project: a workbook, a text file, a DBF or a Paradox file."), "table", "Ctrl+D"),
    Action("forget_recent", RECENT, phrase("Clear the list"), projects.forget_recent),
    Action("save", "file", phrase("Save"), projects.save,
           phrase("Save the project, with its tables and networks."), "save", "Save", gap=True),
    Action("save_as", "file", phrase("Save as…"), projects.save_as, shortcut="Ctrl+Shift+S"),
    Action("save_bare", "file", phrase("Save without data…"), projects.save_without_data,
           phrase("A copy for sharing, which holds the networks and none of the rows."), obstacle=needs_network),
    Action("save_history", "file", phrase("Save history as a script…"), projects.save_history,
           phrase("A Python script that makes this project's networks again."), obstacle=needs_table),
    Action("import_nnet", "file", phrase("Import an nnet network…"), classics.import_nnet,
           phrase("Read a text network of the nnet emulator. Open its pattern file first, if you have one."),
           obstacle=needs_rest, gap=True),
    Action("quit", "file", phrase("Quit"), lambda workspace: workspace.window.close(), shortcut="Ctrl+Q", gap=True),

    Action("undo", "edit", phrase("Undo"), projects.undo, "", "undo", "Undo", projects.needs_undo),
    Action("redo", "edit", phrase("Redo"), projects.redo, "", "redo", "Redo", projects.needs_redo),
    Action("copy", "edit", phrase("Copy"), application.copy, "", "copy", "Copy", gap=True),
    Action("paste", "edit", phrase("Paste"), application.paste, "", "paste", "Paste"),
    Action("search", "edit", phrase("Find in the table"), tables.search, "", "search", "Find", needs_table),
    Action("replace", "edit", phrase("Replace a value…"), tables.replace_selected,
           phrase("All down a column: 999 by a gap, <0.5 by a number, or one spelling by another."),
           "edit", REPLACE_KEYS, tables.needs_columns),

    Action("empty_table", "table", phrase("New empty table"), tables.new_table,
           phrase("Start a table and type it in."), "add"),
    Action("paste_table", "table", phrase("Paste as a new table"), tables.paste_table,
           phrase("Make a table of the cells that you have copied from a spreadsheet."), "paste", "Ctrl+Shift+V"),
    Action("show_data", "table", phrase("Show the data"), lambda workspace: workspace.show("data", workspace.table),
           "", "table", "F4", needs_table, gap=True),
    Action("save_table", "table", phrase("Save table as…"), tables.save_table,
           phrase("Write the table to a file of its own, in any format."), "save", obstacle=needs_table),
    Action("reload_table", "table", phrase("Reload from its file"), tables.reload_table,
           phrase("Read the table's file again."), "reload", obstacle=tables.needs_source),
    Action("compute_column", "table", phrase("Add a computed column…"), tables.compute_column,
           phrase("Work a column out from others, as in a spreadsheet: weight / height^2."), "formula",
           obstacle=tables.needs_columns),
    Action("filter_rows", "table", phrase("Filter the rows…"), tables.filter_rows,
           phrase("Keep the rows that meet a condition, and set the others aside."), "search",
           obstacle=tables.needs_columns),
    Action("rename_table", "table", phrase("Rename table…"), tables.rename_table, icon="edit", obstacle=needs_table),
    Action("delete_table", "table", phrase("Remove table from the project"), tables.delete_table,
           phrase("Its file and its networks stay. Undo brings it back."), "delete", obstacle=needs_table),
    Action("make_windows", "table", phrase("Windows of a time series…"), classics.make_windows,
           phrase("Make a table from which a network can learn to forecast a series."), "clock", obstacle=needs_table),
    *_windows("table"),

    Action("find", "network", phrase("Find formula"), lambda workspace: workspace.show("find"),
           phrase("Search for the shortest formula that predicts a column well, with an honest score."),
           "formula", "F9", needs_table),
    _operation("create", networks.create,
               phrase("Choose the fields and the structure of a network yourself."), "network", "Ctrl+Shift+N"),
    Action("copy_network", "network", phrase("Copy network"), networks.copy,
           phrase("A copy with the same weights."), "copy", obstacle=needs_network),
    Action("rename_network", "network", phrase("Rename network…"), networks.rename, "", "edit", "", needs_network),
    Action("delete_network", "network", phrase("Delete network"), networks.delete,
           phrase("Undo brings it back."), "delete", obstacle=needs_network),
    Action("parameters", "network", phrase("Parameters…"), networks.parameters,
           phrase("Change the tolerance, the neurons' characteristic and the training options."),
           "parameters", obstacle=needs_operation("set_parameters")),
    _operation("train", networks.train,
               phrase("Adjust the weights so that the network solves the rows."), "train", "F5"),
    Action("stop", "network", phrase("Stop"), Workspace.stop,
           phrase("End the work now, and keep the best result so far."), "stop", "Shift+F5", networks.needs_work),
    *(Action(f"optimizer_{key}", "network/" + phrase("Optimizer"), title, partial(networks.set_optimizer, key=key),
             obstacle=networks.needs_optimizer, checked=partial(networks.uses_optimizer, key=key))
      for key, title in OPTIMIZERS.items()),
    *_windows("network"),
    *(Action(f"simplify_{key}", "network", step.title, partial(networks.simplify, step=key), _STEP_TIPS.get(key, ""),
             shortcut="Ctrl+F5" * (key == "all"), obstacle=needs_operation("simplify"), gap=key == "inputs")
      for key, step in STEPS.items()),
    Action("copy_afresh", MORE, phrase("Copy with fresh weights"), networks.copy_afresh,
           phrase("A copy with the first structure and new random weights."), obstacle=needs_operation("afresh")),
    _operation("reinitialize", partial(networks.adjust, operation="reinitialize"),
               phrase("Forget the training: give the network new random weights."), "reload"),
    _operation("shake", partial(networks.adjust, operation="shake"),
               phrase("Nudge the weights at random, to get training out of a dead end."), "shake"),
    _operation("grow", networks.grow, phrase("Add neurons without changing the answers."), "add"),
    _operation("cross_validate", networks.cross_validate,
               phrase("An honest score: train afresh five times, each time testing on a fifth of the rows left out.")),
    *_windows(MORE),

    *(Action(f"export_{key}", "export", written.title, partial(exports.export, name=key),
             obstacle=needs_suitable(written.obstacle, needs_network), gap=key == "python")
      for key, written in FORMATS.items()),
    *(Action(f"copy_{key}", exports.COPY_MENU, title, partial(exports.copy_formula, notation=key),
             obstacle=needs_network) for key, title in NOTATIONS.items()),

    *(Action(f"example_{key}", f"examples/{example.group}", example.title, partial(projects.open_sample, key=key),
             example.summary) for key, example in EXAMPLES.items()),

    *(Action(f"theme_{name}", "view/" + phrase("Theme"), title, partial(application.set_theme, name=name),
             checked=partial(_wears, name)) for name, title in theme.THEMES.items()),
    *(Action(f"language_{code}", "view/" + phrase("Language"), title, partial(application.set_language, code=code),
             checked=partial(_speaks, code)) for code, title in LANGUAGES.items()),
    *_windows("view"),
    Action("sidebar", "view", phrase("Project panel"), application.toggle_sidebar,
           phrase("Hide it to give a small screen to the results."),
           shortcut="Ctrl+B", checked=application.has_sidebar),
    Action("beside", "view", phrase("Side by side"), Workspace.move_tab_across,
           phrase("Keep this page at the side of the others, or put it back among them."), "beside", "Ctrl+2",
           gap=True),
    Action("close_tab", "view", phrase("Close tab"), Workspace.close_tab, shortcut="Ctrl+W"),

    *_windows("help"),
    Action("about", "help", phrase("About NeuroPro"), application.about),
]
# fmt: on
