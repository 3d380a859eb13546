import pytest

from neuropro import tables


@pytest.fixture
def cells():
    """A table as plain lists by name: None for a gap, and dates as ISO text after an @."""

    def plain(table):
        def column(values):
            kind = tables.kind_of(values)
            shown = values.tolist() if kind != "date" else [f"@{text}" for text in tables.labels(values)]
            return [None if gap else value for value, gap in zip(shown, values.isna(), strict=True)]

        return {name: column(values) for name, values in table.frame.items()}

    return plain


@pytest.fixture
def opened(tmp_path):
    """Read some text, or bytes, as a file."""

    def read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tables.read(path, tables.ReadOptions(**options))

    return read
