"""Write the project file of the present version: `python -m tests.projects.make`. Those of earlier versions stay.

It holds every kind of network and every class of settings, and a table of what each network answered.
"""

from pathlib import Path

from neuropro import Project, tables
from neuropro.engine.findings import Caps
from neuropro.engine.kinds import KINDS
from neuropro.engine.series import Windows
from neuropro.engine.simplify import Options
from neuropro.project.storage import VERSION
from tests.making import SMALL, design_for, frame_of, mixed


def path_of(version):
    return Path(__file__).with_name(f"version-{version}.npro")


def answers(project):
    """The first output signal of each network, for each row."""
    return frame_of({name: project.study(name).test().prediction.signals[0] for name in project.networks})


def main():
    project, frame = Project(), mixed(40).drop(columns="spare").round(2)
    project.add_table(tables.from_frame(frame), "plots")
    for name, kind in KINDS.items():
        structure = SMALL if name == "layered" else kind.settings()
        project.run("create", name, design=design_for(frame, "grade", kind=name, structure=structure))
        project.run("train", reports=30)
    project.run("simplify", "layered", steps=("synapses", "binarize"), options=Options(values="0.1"))
    project.run("find", "found", design=design_for(frame, "amount"), caps=Caps(max_weights=8))
    project.make_windows("plots", "a", Windows(length=2))
    project.add_table(tables.from_frame(answers(project)), "answers")
    project.save(path_of(VERSION))


if __name__ == "__main__":
    main()
