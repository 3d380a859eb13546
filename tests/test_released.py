"""What released versions wrote or showed goes on working: projects, history scripts and the manual's code."""

import json
import runpy
import shlex
import shutil
import sys
import zipfile
import zlib
from collections import defaultdict
from dataclasses import is_dataclass
from importlib import import_module
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from neuropro import Project, cli
from neuropro.cli.arguments import parse
from neuropro.engine.kinds import KINDS
from neuropro.locations import SAMPLES
from neuropro.project import migrations
from neuropro.project.schema import CLASSES, TAGS, fields_of
from neuropro.tables import Table
from tests.projects.record import RELEASED, folder_of, schema_text

VERSIONS = range(1, RELEASED + 1)
FROZEN = {1: 0x0F79EAC5}  # the CRC of each released version's record


def specimens(pattern):
    paths = [path for version in VERSIONS for path in sorted(folder_of(version).glob(pattern))]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def stored_contents(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))["contents"]


def test_the_schema_is_the_recorded_one():
    advice = "The project file's schema has changed: see “The project file” in docs/architecture.md."
    assert schema_text() == (folder_of(migrations.VERSION) / "schema.txt").read_text("utf-8"), advice


def test_every_class_that_a_project_can_hold_has_one_tag():
    def named_in(hint):
        if isinstance(hint, type) and is_dataclass(hint) and hint is not Table:
            yield hint
        for inner in get_args(hint):
            yield from named_in(inner)

    needed = {part for stored in TAGS for hint in fields_of(stored).values() for part in named_in(hint)}
    needed |= {kind.settings for kind in KINDS.values()}
    assert [part for part in needed if not any(issubclass(stored, part) for stored in TAGS)] == []
    assert len(TAGS) == len(CLASSES)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_specimens_hold_everything_in_the_frozen_record(version):
    """So opening them puts every class and field through the migration, with and without a value where both can be."""
    record = (folder_of(version) / "schema.txt").read_bytes()
    assert zlib.crc32(record) == FROZEN[version], "A released version's record never changes."
    seen = defaultdict(set)
    for path in folder_of(version).glob("*.npro"):
        for stored in migrations.objects(stored_contents(path)):
            for name, value in stored.items():
                seen[stored["class"], name].add(value is None)
    missing = []
    for line in record.decode().splitlines()[:-1]:
        if not line.startswith(" "):
            tag, name, needed = line, "class", {False}
        else:
            name, needed = line.split(":")[0].strip(), {False, "| None" in line}
        if not needed <= seen[tag, name]:
            missing.append(f"{tag}.{name}")
    assert not missing


@specimens("*.npro")
def test_a_project_opens_whole_with_the_same_answers(path, tmp_path):
    whole = path.with_name(path.name.replace("-without-data", ""))
    recorded = json.loads(whole.with_suffix(".json").read_text()) if path.stem != "empty" else {}
    with_data = Project.open(whole)
    Project.open(path).save(tmp_path / "again.npro")
    for project in (Project.open(path), Project.open(tmp_path / "again.npro")):
        assert list(project.networks) == list(recorded)
        assert len(project.contents.history) == len(stored_contents(path)["history"])
        for name, answers in recorded.items():
            study, table = project.study(name), with_data.study(name).table
            prediction, expected = study.predict(table), pd.DataFrame(answers["columns"])
            given = prediction.beside(table.frame)[expected.columns].head(len(expected)).reset_index(drop=True)
            pd.testing.assert_frame_equal(given, expected, check_dtype=False, rtol=1e-9, obj=name)
            np.testing.assert_allclose(prediction.signals[:, : len(expected)], answers["signals"], 1e-9, 1e-12)
            assert study.verbalize()
            assert name == "net" or not study.data_changed  # its rows were typed after it was imported


@specimens("*.npro")
def test_a_specimen_holds_no_absolute_path(path):
    tables = stored_contents(path)["tables"]["map"].values()
    assert not any("/" in (table["table"]["source"] or "") for table in tables)


@specimens("*.history")
def test_a_history_script_runs(path, tmp_path, monkeypatch):
    """Training may find other weights than it did, so networks are compared by what was asked of them."""
    monkeypatch.chdir(path.parent)
    monkeypatch.setattr(sys, "argv", [path.name, str(tmp_path / "again.npro")])
    runpy.run_path(str(path), run_name="__main__")
    again, saved = Project.open(tmp_path / "again.npro"), Project.open(path.with_suffix(".npro"))
    assert (list(again.networks), list(again.tables)) == (list(saved.networks), list(saved.tables))
    for name, table in saved.tables.items():
        pd.testing.assert_frame_equal(again.tables[name].frame, table.frame, check_index_type=False)
    for name, network in saved.networks.items():
        assert again.networks[name].design.kind == network.design.kind
        assert again.study(name).facts()["outputs"] == saved.study(name).facts()["outputs"]
        assert again.networks[name].names == network.names


def commands(code):
    lines = code.replace("\\\n", " ").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("neuropro ")]


@specimens("manual.json")
def test_the_code_in_the_manual_runs(path, tmp_path, monkeypatch):
    """Pages that show Python are run whole. On the others, the commands must still be understood."""
    shutil.copytree(SAMPLES, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for blocks in json.loads(path.read_text()).values():
        names, shows_python = {}, any(language == "python" for language, _ in blocks)
        for language, code in blocks:
            if language == "python":
                exec(code, names)
            for words in commands(code):
                if shows_python:
                    assert cli.main(words) == 0, words
                elif len(words) > 1:
                    parse(words)
    for module in tmp_path.glob("*.py"):
        sys.modules.pop(module.stem, None)


@pytest.mark.parametrize("name", ["errors.UserError", "engine.findings.Caps", "engine.simplify.Options"])
def test_the_names_in_the_prose_of_the_first_manual_exist(name):
    module, _, attribute = name.rpartition(".")
    assert hasattr(import_module(f"neuropro.{module}"), attribute)


def test_a_migration_does_not_take_a_column_called_class_for_an_object():
    options = {"class": "read-options", "types": {"map": {"class": "text"}}}
    assert list(migrations.objects([{"map": {"class": options}}])) == [options]
