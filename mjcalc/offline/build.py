"""Building the static site, from Pyodide, this package and the packages that its pages import."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import tarfile
from base64 import b64encode
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from mjcalc import in_language
from mjcalc.common.errors import FileError, UsageError, add
from mjcalc.common.language import LANGUAGES, tr
from mjcalc.storage.files import file_errors, name_of, path_exists, path_of, write_file
from mjcalc.web.visit import TEMPLATES, static_files

# Some releases of Pyodide have crashed on iPhones, so read its issue tracker before changing this.
PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
MARKER = ".mjcalc-app"  # A folder with this file in it was made by an earlier build.

_HERE = Path(__file__).parent
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NEEDED_TO_BUILD = (*_RUNTIME, "python_stdlib.zip", "pyodide-lock.json")
# Every module and data file of these goes into the site, unless `bundle.py` leaves it out.
_PACKAGES = (
    *("mjcalc", "flask", "werkzeug", "jinja2", "markupsafe", "itsdangerous", "click", "blinker"),
    *("segno", "platformdirs", "tomli", "tomli_w", "fasteners"),
)
_NOT_SOURCE = re.compile(r"__pycache__|\.(so|pyd|pyi|c|typed|po|pot)$")
_LICENCE = re.compile(r"LICEN[CS]E|COPYING")
_CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class Site(NamedTuple):
    """A site that has been written. Its `version` changes whenever one of its files does."""

    folder: Path
    version: str
    size: int  # In bytes, before a web server compresses it.
    notes: list[str]


def build_site(
    folder: str, *, pyodide: str | None, force: bool, report: Callable[[str], None]
) -> Site:
    """Write the site into a folder. `report` is given a sentence as each step starts."""
    target = path_of(folder)
    _check_target(target, force=force)
    node = _find_program("node")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if pyodide is None:
            report(f"Getting Pyodide {PYODIDE_VERSION} through npm.")
        runtime = download_pyodide(scratch) if pyodide is None else path_of(pyodide)
        _check_runtime(runtime)
        report("Compiling Python for the phone.")
        bytecode, found_version = _compile(node, runtime, scratch)
        files = _runtime_files(runtime) | {"python.zip": bytecode}
    files |= {file.name: file.read_bytes() for file in (_HERE / "site").glob("[!.]*")}
    files["index.html"] = _start_page().encode()
    files |= {name: file.data for name, file in static_files().items()}
    files["licences.txt"] = "\n\n\n".join(_licences(found_version)).encode()
    report("Writing the site.")
    version = write_site(target, files)
    notes = []
    if found_version != PYODIDE_VERSION:
        notes.append(f"This is Pyodide {found_version}. The app is tested on {PYODIDE_VERSION}.")
    return Site(target, version, sum(map(len, files.values())), notes)


def _start_page() -> str:
    def in_every_language(message: str) -> dict[str, str]:
        attributes = {}
        for code in LANGUAGES:
            with in_language(code):
                attributes[f"data-{code}"] = tr(message)
        return attributes

    template = TEMPLATES.get_template("offline/start.html")
    return template.render(in_every_language=in_every_language)


def _check_target(folder: Path, *, force: bool) -> None:
    if not path_exists(folder):
        return
    if not os.path.isdir(folder):
        raise FileError(f"{name_of(folder)} is not a folder.", parameter="folder")
    with file_errors(folder / "*", "list"):
        names = [file.name for file in folder.iterdir()]
    if names and MARKER not in names and not force:
        raise FileError(
            f"{name_of(folder)} holds files that mjcalc did not put there. Name another folder.",
            parameter="folder",
            fixes=[add("Replace any files that have the site's names", "force", value=True)],
        )


def _find_program(name: str) -> str:
    if not (program := shutil.which(name)):
        raise UsageError(
            f"Building the app needs {name}, which was not found. Install Node.js 18 or later, "
            "with npm, from nodejs.org or your system's packages. The phones don't need it."
        )
    return program


def _run(command: list[str], folder: Path, failure: str) -> str:
    """Return what a program printed. If it fails, raise an error with the end of its complaint."""
    ran = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        lines = [line[:200] for line in ran.stderr.splitlines() if line.strip()]
        raise FileError(failure, details=lines[-6:])
    return ran.stdout


def download_pyodide(folder: Path) -> Path:
    """Get the pinned Pyodide through npm, check its hash, and return the folder that holds it."""
    package = f"pyodide@{PYODIDE_VERSION}"
    command = [_find_program("npm"), "pack", package, "--prefer-offline", "--loglevel=error"]
    try:
        _run(command, folder, f"npm could not get {package}.")
        data = b"".join(file.read_bytes() for file in folder.glob("*.tgz"))
        if b64encode(hashlib.sha512(data).digest()).decode() != PYODIDE_SHA512:
            raise FileError(f"The {package} that npm got has the wrong hash, so it was not used.")
    except FileError as error:
        error.fixes = (add("Use a copy that is already on this computer", "pyodide"),)
        raise
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for name in _NEEDED_TO_BUILD:
            member = archive.extractfile(f"package/{name}")
            assert member
            (folder / name).write_bytes(member.read())
    return folder


def _check_runtime(runtime: Path) -> None:
    for name in _NEEDED_TO_BUILD:
        if not os.path.isfile(runtime / name):
            raise FileError(
                f"{name_of(runtime)} is not a copy of Pyodide {PYODIDE_VERSION}: it has no {name}.",
                parameter="pyodide",
            )


def _runtime_files(runtime: Path) -> dict[str, bytes]:
    """Return the files of Pyodide that the site needs. Its lock file lists no packages to fetch."""
    with file_errors(runtime / "*", "read"):
        info = json.loads((runtime / "pyodide-lock.json").read_bytes())["info"]
        files = {name: (runtime / name).read_bytes() for name in _RUNTIME}
    return files | {"pyodide-lock.json": json.dumps({"info": info, "packages": {}}).encode()}


def _compile(node: str, runtime: Path, scratch: Path) -> tuple[bytes, str]:
    """Return the zip of bytecode, and the version of the Pyodide that compiled it."""
    with ZipFile(scratch / "sources.zip", "w", strict_timestamps=False) as sources:
        for package in _PACKAGES:
            spec = find_spec(package)
            assert spec and spec.origin
            top = Path(spec.origin).parent
            for file in top.rglob("*"):
                name = file.relative_to(top.parent).as_posix()
                if file.is_file() and not _NOT_SOURCE.search(name):
                    sources.write(file, name)
    command = [node, str(_HERE / "compile.mjs"), str(runtime.resolve())]
    version = _run(command, scratch, "Pyodide could not compile the app under Node.js.")
    return (scratch / "python.zip").read_bytes(), version.strip()


def _licences(pyodide_version: str) -> Iterator[str]:
    """Yield the licence of each thing in the site, under its name."""
    for file in sorted((_HERE / "licences").glob("*.txt")):
        yield file.read_text("utf-8").replace("{version}", pyodide_version)
    for package in map(distribution, _PACKAGES):
        texts = [f.read_text("utf-8") for f in package.files or () if _LICENCE.match(f.name)]
        if not texts:
            raise FileError(
                f"The installed {package.name} has no licence file to put in the site. "
                "Install mjcalc with pip, in a virtual environment."
            )
        yield "\n\n".join([f"===== {package.name} {package.version} =====", *texts])


def write_site(folder: Path, files: dict[str, bytes]) -> str:
    """Write the files, with their list at the top of the service worker. Return the version.

    Other files in the folder are left alone. The service worker is written last, because a change
    in it tells the phones to download the rest.
    """
    listing = {
        name: {
            "sha256": hashlib.sha256(data).hexdigest(),
            "size": len(data),
            "type": _CONTENT_TYPES[Path(name).suffix],
        }
        for name, data in sorted(files.items())
    }
    version = hashlib.sha256(json.dumps(listing).encode()).hexdigest()[:12]
    del listing["service-worker.js"]
    heading = f"const SITE = {json.dumps({'version': version, 'files': listing})};\n"
    with file_errors(folder, "make"):
        folder.mkdir(parents=True, exist_ok=True)
    write_file(folder / MARKER, b"mjcalc app made this folder, and may write to it again.\n")
    for name in listing:
        write_file(folder / name, files[name])
    write_file(folder / "service-worker.js", heading.encode() + files["service-worker.js"])
    return version
