"""Bring the catalogues up to date with the source. Then translate the new texts, in Qt Linguist or any editor."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
OPTIONS = ["-tr-function-alias", "QT_TR_NOOP+=phrase", "-locations", "none", "-no-obsolete"]


def main() -> None:
    lupdate = shutil.which("pyside6-lupdate", path=sysconfig.get_path("scripts")) or "pyside6-lupdate"
    sources = sorted((FOLDER.parents[1] / "neuropro").rglob("*.py"))
    subprocess.run([lupdate, *OPTIONS, *sources, "-ts", *sorted(FOLDER.glob("*.ts"))], check=True)


if __name__ == "__main__":
    main()
