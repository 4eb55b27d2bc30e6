"""The PEP 517 backend: runs make, and packs the module with the shared library and the program.

It needs no other package, so that pip can install orthofold with no package index. `make wheel`
runs it to pack binaries that hold their libraries: orthofold_build.py BUILD LICENCES FOLDER
"""

from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULE = Path(__file__).resolve().parent / "orthofold"
SOURCES = ("LICENSE", "Makefile", "pyproject.toml", "src", "tables", "tools")
LIBRARY = "liborthofold.dylib" if sys.platform == "darwin" else "liborthofold.so"
VERSION = re.findall(r'define OF_VERSION "(.*)"', (ROOT / "src/orthofold.h").read_text("utf-8"))[0]
NAME = f"orthofold-{VERSION}"
# pip puts what is in this folder of a wheel beside the environment's other commands.
PROGRAM = f"{NAME}.data/scripts/orthofold"
METADATA = f"""\
Metadata-Version: 2.1
Name: orthofold
Version: {VERSION}
Summary: Scores speech recognition against a fixed reference, across scripts
License: MIT
Requires-Python: >=3.9
Classifier: Typing :: Typed
""".encode()


def build_binaries() -> tuple[bytes, bytes]:
    """The library and the program.

    Builds in build/, to share the work with make, unless the checkout cannot be written.
    """
    with tempfile.TemporaryDirectory() as scratch:
        build = "build" if os.access(ROOT, os.W_OK) else scratch
        command = [os.environ.get("MAKE", "make"), f"-j{os.cpu_count() or 1}", f"BUILD={build}"]
        try:
            subprocess.run([*command, "shared", f"{build}/orthofold"], cwd=ROOT, check=True)
        except (OSError, subprocess.CalledProcessError) as failure:
            sys.exit(f"cannot build the C library: {failure}\n"
                     "docs/install.md lists the system packages that it needs.")
        return (ROOT / build / LIBRARY).read_bytes(), (ROOT / build / "orthofold").read_bytes()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(folder: str, platform: str, binaries: tuple[bytes, bytes], licence: bytes) -> str:
    tag = "py3-none-" + re.sub(r"[-.]", "_", platform)
    info = f"{NAME}.dist-info"
    files = {f"orthofold/{path.name}": path.read_bytes()
             for path in sorted([*MODULE.glob("*.py"), MODULE / "py.typed"])}
    files[f"orthofold/{LIBRARY}"], files[PROGRAM] = binaries
    files[f"{info}/LICENSE"] = licence
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/WHEEL"] = ("Wheel-Version: 1.0\nGenerator: orthofold_build\n"
                              f"Root-Is-Purelib: false\nTag: {tag}\n").encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel = Path(folder, f"{NAME}-{tag}.whl")
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == PROGRAM else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, sysconfig.get_platform(), build_binaries(),
                       (ROOT / "LICENSE").read_bytes())


def write_portable_wheel(build: str, licences: str, folder: str) -> str:
    """Its name has the oldest glibc that runs it, by which pip accepts or refuses it."""
    library, program = Path(build, LIBRARY), Path(build, "orthofold")
    needs = subprocess.check_output(["readelf", "--version-info", library, program], text=True)
    minor = max(int(number) for number in re.findall(r"\bGLIBC_2\.(\d+)", needs))
    platform = sysconfig.get_platform().replace("linux", f"manylinux_2_{minor}")
    return write_wheel(folder, platform, (library.read_bytes(), program.read_bytes()),
                       Path(licences).read_bytes())


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(sdist, "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        metadata = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        metadata.size = len(METADATA)
        archive.addfile(metadata, io.BytesIO(METADATA))
    return sdist.name


if __name__ == "__main__":
    print(f"  {sys.argv[3]}/{write_portable_wheel(*sys.argv[1:])}")
