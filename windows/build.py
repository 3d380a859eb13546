"""Build the Windows installer and the portable zip into `dist`: `python windows/build.py`.

It runs on Linux, and needs `micromamba` and `makensis`. Python comes from conda-forge, and the libraries are the
wheels that `pyproject.toml` asks for.
"""

import argparse
import json
import shutil
import struct
import subprocess
import tempfile
import tomllib
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path

import resvg_py

RECIPE = Path(__file__).resolve().parent
ROOT = RECIPE.parent
PYTHON = "3.12"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
ICON_SIZES = (16, 24, 32, 48, 64, 256)
# Windows allows 259 characters. This leaves 100 for the folder that the program is installed or unpacked in.
LONGEST_PATH = 159
# Windows 10 has its own C library, and the program uses neither Tk nor Qt's QML and tools.
UNUSED = (
    *("ucrtbase.dll", "api-ms-win-*.dll", "*.pdb", "DLLs/*.pdb", "DLLs/_test*", "DLLs/_tkinter.pyd"),
    *("DLLs/ucrtbase.dll", "DLLs/api-ms-win-*.dll", "DLLs/tcl*.dll", "DLLs/tk*.dll"),
    *("Lib/test", "Lib/tkinter", "Lib/idlelib", "Lib/turtledemo", "Lib/ensurepip", "Lib/lib2to3"),
)
UNUSED_IN_LIBRARIES = (
    *("bin", "pandas/tests", "numba/**/tests", "numpy/**/tests", "scipy/**/tests", "onnx/backend/test", "onnx/test"),
    *("pyqtgraph/examples", "PySide6/qml", "PySide6/include", "PySide6/typesystems", "PySide6/glue", "PySide6/lib"),
    *("PySide6/metatypes", "PySide6/*.exe", "PySide6/*Qml*", "PySide6/*Quick*", "PySide6/*Designer*", "PySide6/*Labs*"),
    *("PySide6/plugins/qml*", "PySide6/plugins/designer", "PySide6/opengl32sw.dll"),
)


def run(*words: object) -> None:
    subprocess.run([str(word) for word in words], check=True)


def conda(prefix: Path, *words: str) -> None:
    run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--channel", "conda-forge", *words)


def remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def add_python(environment: Path, runtime: Path) -> None:
    """Laid out as python.org's is, so that it finds its DLLs with no activation."""
    for name in ("DLLs", "Lib"):
        shutil.copytree(environment / name, runtime / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in (*environment.glob("*.dll"), *environment.glob("python*.exe")):
        shutil.copy(path, runtime)
    for path in environment.glob("Library/bin/*.dll"):
        if not (runtime / path.name).exists():
            shutil.copy(path, runtime / "DLLs")
    remove(runtime, UNUSED)


def add_libraries(tools: Path, folder: Path, *requirements: object) -> None:
    """uv, unlike pip, reads each package's markers as Windows would."""
    platform = ("--python", tools / "bin/python", "--python-platform", "x86_64-pc-windows-msvc")
    run(tools / "bin/uv", "pip", "install", *platform, "--link-mode=copy", "--target", folder, *requirements)


def add_licences(environment: Path, libraries: Path, folder: Path) -> None:
    """A list of everything that is bundled, and the texts that each part comes with."""
    shutil.copytree(RECIPE / "licences", folder)
    lines = []
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if package["subdir"] != "noarch" and package["name"] not in ("tk", "ucrt"):
            lines.append(f"{package['name']} {package['version']}: {package['license']}")
            if (texts := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
                shutil.copytree(texts, folder / package["name"])
    for library in distributions(path=[str(libraries)]):
        about = library.metadata
        classified = [line.split(" :: ")[-1] for line in about.get_all("Classifier", []) if line.startswith("License")]
        licence = about.get("License-Expression") or ", ".join(classified) or about.get("License", "").split("\n")[0]
        lines.append(f"{library.name} {library.version}: {licence or 'see its folder'}")
        (folder / library.name).mkdir(exist_ok=True)
        (folder / library.name / "about.txt").write_text(library.read_text("METADATA") or "", encoding="utf-8")
        for file in library.files or ():
            is_text = any(word in str(file).lower() for word in ("licen", "copying", "notice"))
            if is_text and file.parts[0].endswith(".dist-info"):
                name = "-".join(part for part in file.parts[1:] if part != "licenses")
                shutil.copy(libraries / file, folder / library.name / name)
    heading = (folder / "README.txt").read_text("utf-8")
    (folder / "README.txt").write_text(heading + "\n".join(sorted(lines, key=str.lower)) + "\n", encoding="utf-8")


def icon() -> bytes:
    """The program's picture as an ICO file: a directory, and then a PNG of each size."""
    source = str(ROOT / "resources" / "icons" / "neuropro.svg")
    pictures = [bytes(resvg_py.svg_to_bytes(svg_path=source, width=size, height=size)) for size in ICON_SIZES]
    directory, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in zip(ICON_SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def makensis(script: str, program: Path, output: Path, *definitions: str) -> None:
    given = (f"PROGRAM={program}", f"OUTPUT={output}", f"VERSION={VERSION}", *definitions)
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *(f"-D{definition}" for definition in given), RECIPE / script)


def assemble(work: Path) -> Path:
    """The folder that both the installer and the zip hold."""
    tools, environment, program = work / "tools", work / "python", work / "NeuroPro"
    runtime, libraries = program / "runtime", program / "runtime" / "Lib" / "site-packages"
    conda(tools, f"python={PYTHON}", "uv")
    conda(environment, "--platform", "win-64", f"python={PYTHON}")
    add_python(environment, runtime)
    add_libraries(tools, libraries, "--refresh-package=neuropro", ROOT)
    add_licences(environment, libraries, program / "licences")
    remove(libraries, (*UNUSED_IN_LIBRARIES, "neuropro-*/direct_url.json"))
    # A zip keeps no exact times, by which Python would otherwise judge its compiled files.
    compiling = ("-qq", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", program)
    with suppress(subprocess.CalledProcessError):  # as pip does: a library may carry a file for Python 2
        run(tools / "bin/python", "-m", "compileall", *compiling, runtime / "Lib")
    (program / "bin").mkdir()
    (program / "bin" / "neuropro.cmd").write_bytes(b'@"%~dp0..\\runtime\\python.exe" -I -m neuropro %*\r\n')
    (runtime / "neuropro.ico").write_bytes(icon())
    makensis("launcher.nsi", program, program / "NeuroPro.exe")
    longest = max((str(path.relative_to(program)) for path in program.rglob("*")), key=len)
    if len(longest) > LONGEST_PATH:
        raise SystemExit(f"This path is too long for Windows: {longest}")
    return program


def build(work: Path, output: Path, quick: bool) -> None:
    program = assemble(work)
    output.mkdir(parents=True, exist_ok=True)
    compression = "zlib" if quick else "lzma"
    makensis("installer.nsi", program, output / f"NeuroPro-{VERSION}-setup.exe", f"COMPRESSION={compression}")
    shutil.make_archive(str(output / f"NeuroPro-{VERSION}-portable"), "zip", work, program.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist")
    parser.add_argument("--quick", action="store_true", help="compress less, for a trial")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        build(Path(work), arguments.output.resolve(), arguments.quick)
    print(*sorted(arguments.output.glob("NeuroPro-*")), sep="\n")


if __name__ == "__main__":
    main()
