"""The cache of compiled kernels is only ever a help."""

import os

import numpy as np
import pytest

from neuropro.engine.kernels import cache, compiling
from neuropro.engine.kernels.jit import kernel


def total(values):
    result = 0.0
    for value in values:
        result += value
    return result


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache" / "kernels-00000000")
    return cache.folder()


def is_loaded():
    """Whether a fresh run takes the kernel from the cache. Either way, it must give the right answer."""
    before = compiling.functions
    assert kernel(total)(np.arange(5.0)) == 10
    return compiling.functions == before


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:999] + bytes(200) + data[1199:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_cache_is_rebuilt(folder, damage):
    assert not is_loaded()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [is_loaded(), is_loaded()] == [False, True]


def test_kernels_run_where_no_cache_can_be_written(folder):
    folder.parent.write_text("a file in the folder's place")
    assert [is_loaded(), is_loaded()] == [False, False]


def test_names_are_short_and_old_versions_go(folder):
    old, recent = folder.with_name("kernels-00000001"), folder.with_name("kernels-00000002")
    old.mkdir(parents=True)
    recent.mkdir()
    os.utime(old, (0, 0))
    is_loaded()
    assert sorted(folder.parent.iterdir()) == [folder, recent]
    assert all(len(str(path.relative_to(folder.parent))) < 60 for path in folder.iterdir())
