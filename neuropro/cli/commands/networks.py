"""The commands that make or change a network, and save its project."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from neuropro.cli import choices
from neuropro.cli.arguments import CHANGES
from neuropro.cli.console import note, print_columns, print_json, run
from neuropro.cli.files import optional_output, read_table
from neuropro.engine.analysis.constants import constant_lines
from neuropro.engine.fields import column_name
from neuropro.engine.findings import Caps
from neuropro.engine.outcomes import outcome_text
from neuropro.engine.simplify import Options
from neuropro.errors import UserError
from neuropro.files import check_writable
from neuropro.formula import Caption
from neuropro.language import tr
from neuropro.project import Project
from neuropro.project.storage import is_project
from neuropro.tables import ReadOptions


def _save(project: Project, path: Path | None) -> None:
    if remark := project.save(path):
        note(remark)


def _open_to_change(arguments: Namespace) -> tuple[Project, Path]:
    """The project, and the file to save it in, which is known to be writable."""
    project, path = Project.open(arguments.project), Path(arguments.output or arguments.project)
    check_writable(path)
    return project, path


def _conclude(project: Project, path: Path | None, arguments: Namespace, name: str | None = None) -> None:
    _save(project, path)
    study = project.study(name)
    scored = study.table is not None and study.network.record.outcome != "untrained"
    if arguments.json:
        grades = study.assessment.grades if scored else ()
        scores = {grade.code.name: {"basis": grade.basis, **grade.score.facts()} for grade in grades}
        print_json(study.facts() | {"scores": scores})
        note(*(study.assessment.lines() if scored else ()))
    else:
        print(outcome_text(study.network.record.outcome))
        print_columns(study.summary())
        print(*(study.assessment.lines() if scored else ()), sep="\n")
    if scored and study.assessment.poor and study.network.findings is None and study.network.design.outputs:
        note(tr("On noisy data, “neuropro find” usually does better."))


def _derive(project: Project, table: str, options: ReadOptions) -> None:
    """A project's table is read already, so the flags that compute, filter and describe are edits of it."""
    for name, text in options.compute.items():
        project.edit_table(table, "compute_column", name, text)
    if options.where:
        project.edit_table(table, "filter_rows", options.where)
    for given in dict.fromkeys([*options.labels, *options.units, *options.codes]):
        frame = project.table(table).frame
        name = column_name(frame, given)
        was = project.table(table).captions.get(name, Caption())
        parts = (
            options.labels.get(given, was.label),
            options.units.get(given, was.unit),
            options.codes.get(given, dict(was.codes)),
        )
        project.edit_table(table, "describe_column", list(frame.columns).index(name), *parts)


def _begin(arguments: Namespace) -> tuple[Project, Path | None, dict[str, Any]]:
    """The project, its file, and the new network's table and design."""
    if is_project(arguments.table):
        project, path = Project.open(arguments.table), optional_output(arguments)
        table = project.table_of(project.active) if project.active else next(iter(project.tables), "")
        _derive(project, table, choices.read_options(arguments))
    else:
        project, path = Project(), optional_output(arguments, arguments.table, arguments.holdout_table)
        table = project.add_table(read_table(arguments.table, arguments))
    holdout = arguments.holdout_table and project.add_table(read_table(arguments.holdout_table, arguments))
    return project, path, {"table": table, "design": choices.design_of(project.table(table).frame, arguments, holdout)}


def train(arguments: Namespace) -> None:
    project, path, how = _begin(arguments)
    project.run("create", arguments.network, **how)
    run(project, "train", None)
    _conclude(project, path, arguments)


def find(arguments: Namespace) -> None:
    project, path, how = _begin(arguments)
    caps = Caps(
        arguments.max_weights,
        arguments.max_inputs,
        arguments.form,
        "\n".join(arguments.equation),
        arguments.max_conditions,
    )
    run(project, "find", arguments.network, **how, caps=caps)
    _conclude(project, path, arguments)
    if not arguments.json:
        study = project.study()
        if (findings := study.network.findings) and findings.kept:
            kept = sorted(findings.kept.items(), key=lambda item: -item[1])
            shares = ", ".join(f"{name} {share:.0%}" for name, share in kept if share)
            print(tr("Inputs kept across folds: {shares}.").format(shares=shares))
        card = study.card()
        print("\n" + (card.text() if card else study.short_form()), end="")
        if lines := constant_lines(study.network):
            print("", *lines, sep="\n")
        note(tr("“neuropro verbalize” gives every step with every digit."))


def simplify(arguments: Namespace) -> None:
    project, path = _open_to_change(arguments)
    options = Options(arguments.signals, arguments.values)
    run(project, "simplify", arguments.network, steps=tuple(arguments.steps), options=options)
    _conclude(project, path, arguments, arguments.network)


def change(arguments: Namespace) -> None:
    project, path = _open_to_change(arguments)
    if unknown := [action for action in arguments.actions if action not in CHANGES]:
        message = tr("There is no action “{name}”. The actions are: {actions}.")
        raise UserError(message.format(name=unknown[0], actions=", ".join(CHANGES)))
    if arguments.without_data and not arguments.output:
        raise UserError(tr("--without-data needs -o."))
    study = project.study(arguments.network)
    name, network = study.name, study.network
    if (design := choices.adjusted(network.design, arguments)) != network.design:
        project.run("set_parameters", name, design=design)
    if arguments.weights is not None:
        sizes = [point.weights for point in network.findings.points] if network.findings else [0]
        project.run("pick", name, index=sizes.index(min(sizes, key=lambda size: abs(size - arguments.weights))))
    if arguments.event is not None or arguments.cutoff is not None:
        project.run("set_event", name, event=arguments.event, cutoff=arguments.cutoff)
    for old, _, new in (text.partition("=") for text in arguments.name):
        keys = {line.name: line.key for line in project.study(name).network.formula.lines}
        project.run("name_syndrome", name, key=keys.get(old, old), name=new)
    for action in arguments.actions:
        if action == "copy":
            name = project.copy_network(name, arguments.to)
        elif action == "rename":
            project.rename_network(name, arguments.to or "")
            name = arguments.to
        elif action == "delete":
            project.delete_network(name)
            if arguments.without_data:
                break
            _save(project, path)
            return
        elif action == "activate":
            project.activate(name)
        elif action == "reload":
            project.reload_table(project.table_of(name))
        else:
            how = {"layer": arguments.layer, "count": arguments.neurons} if action == "grow" else {}
            if not run(project, action.replace("-", "_"), name, **how):
                break
    if arguments.without_data:
        project.save(path, data=False)
    else:
        _conclude(project, path, arguments, name)


def import_nnet(arguments: Namespace) -> None:
    project, path = Project(), optional_output(arguments, arguments.file, arguments.table)
    project.import_nnet(arguments.file, arguments.table and project.add_table(read_table(arguments.table, arguments)))
    _conclude(project, path, arguments)
