"""Checks the structure of src/: the order of its folders, system calls, circles and types' names.

Usage: check_layers.py SOURCE_FOLDER OBJECT_FOLDER

A file uses another if it includes it or refers to one of its symbols. The symbols come from the
built objects, so a declaration in a shared header hides nothing.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

# A folder may use those before it. A subfolder that is not listed counts as its parent.
ORDER = ["os", "base", "text", "align", "stats", "table", "spelling", "profile", "corpus",
         "read", "read/tabular", "read/formats", "join", "reference", "sclite", "attribute",
         "score", "learn", "report", "report/text", "report/json", "report/csv", "report/html",
         "report/annotation",
         "results", "api", "api/commands", "cli", "web"]
KNOW_ONLY_NUMBERS = {"align", "stats"}
# These also hand work to their own subfolders.
DISPATCHERS = {"read", "report"}
PUBLIC_HEADER = "orthofold.h"
PUBLIC_PREFIX = "of_"
# Outside os/, the only headers are those of ISO C, of our libraries, and two that touch no system.
PORTABLE_HEADER = re.compile(
    r"(errno|float|inttypes|limits|math|std[a-z]+|string|time|fnmatch|immintrin"
    r"|(unicode|cjson|nettle)/\w+|utf8proc|sndfile|mpg123|expat|zlib|unzip)\.h")
# What those headers declare that still reaches files or the process.
SYSTEM_CALL = re.compile(r"_?(f(d|re)?open|tmpfile|mks?temp|remove|rename(at)?|realpath|system"
                         r"|popen|exit|nanosleep|clock_gettime)(64)?")


class Use(NamedTuple):
    """Paths are from the source folder. `symbol` is empty for an include."""

    user: str
    used: str
    symbol: str = ""

    def __str__(self) -> str:
        how = f"uses {self.symbol} of" if self.symbol else "includes"
        return f"{self.user} {how} {self.used}"


def includes(texts: dict[str, str]) -> Iterator[Use]:
    for name, text in texts.items():
        for included in re.findall(r'^\s*#\s*include\s*"([^"]+)"', text, re.M):
            yield Use(name, included)


def symbols(path: Path, *options: str) -> list[str]:
    listing = subprocess.run(["nm", "-P", "-g", *options, str(path)], stdout=subprocess.PIPE,
                             text=True, check=True).stdout
    return [line.split()[0] for line in listing.splitlines()]


def references(names: list[str], objects: Path) -> Iterator[Use]:
    built = {name: (objects / name).with_suffix(".o") for name in names if name.endswith(".c")}
    homes = {symbol: name for name, path in built.items()
             for symbol in symbols(path, "--defined-only")}
    for name, path in built.items():
        # Some systems put an underscore before each symbol.
        yield from (Use(name, homes[symbol], symbol.lstrip("_"))
                    for symbol in symbols(path, "-u") if symbol in homes)


def layer_of(name: str) -> str | None:
    return next((str(folder) for folder in PurePosixPath(name).parents if str(folder) in ORDER),
                None)


def is_allowed(use: Use) -> bool:
    user, used = layer_of(use.user), layer_of(use.used)
    if use.used == PUBLIC_HEADER:
        return use.user.startswith(("api/", "cli/", "web/"))
    if user is None or used is None:
        return False
    if user in ("cli", "web"):
        return used in ("os", user) or use.symbol.startswith(PUBLIC_PREFIX)
    if user in KNOW_ONLY_NUMBERS:
        return used in ("os", "base", user)
    return (ORDER.index(used) <= ORDER.index(user)
            or (user in DISPATCHERS and used.startswith(f"{user}/")))


def order_faults(names: list[str], uses: list[Use]) -> Iterator[str]:
    for name in names:
        if name != PUBLIC_HEADER and layer_of(name) is None:
            yield f"{name} is in no folder of the order"
    for use in uses:
        if use.used not in names:
            yield f"{use}, which is no path from the source folder"
        elif not is_allowed(use):
            yield f"{use}, against the order of folders"


def system_faults(texts: dict[str, str], objects: Path) -> Iterator[str]:
    for name, text in texts.items():
        if name.startswith("os/"):
            continue
        for header in re.findall(r"^\s*#\s*include\s*<([^>]+)>", text, re.M):
            if not PORTABLE_HEADER.fullmatch(header):
                yield f"{name} includes <{header}>, which only os/ may"
        called = symbols((objects / name).with_suffix(".o"), "-u") if name.endswith(".c") else []
        for symbol in filter(SYSTEM_CALL.fullmatch, called):
            yield f"{name} calls {symbol}, which only os/ may"


def shortest_circle(start: str, graph: dict[str, dict[str, Use]]) -> list[Use]:
    ways: list[tuple[str, list[Use]]] = [(start, [])]
    seen = set()
    for here, way in ways:
        for there, use in graph.get(here, {}).items():
            if there == start:
                return [*way, use]
            if there not in seen:
                seen.add(there)
                ways.append((there, [*way, use]))
    return []


def circle_faults(uses: list[Use]) -> Iterator[str]:
    """A header and the source of the same name count as one file."""
    graph: dict[str, dict[str, Use]] = {}
    for use in uses:
        user, used = use.user[:-2], use.used[:-2]
        if user != used:
            graph.setdefault(user, {}).setdefault(used, use)
    for circle in sorted({tuple(sorted(shortest_circle(start, graph))) for start in graph} - {()}):
        yield "a circle: " + "; ".join(map(str, circle))


def type_names(text: str) -> set[str]:
    """The tags and typedefs that a file defines. `typedef struct X X;` only declares."""
    code = re.sub(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", " ", text,
                  flags=re.S)
    code = re.sub(r"__attribute__\s*\(\(.*?\)\)+|\btypedef\s+struct\s+(\w+)\s+\1\s*;", "", code)
    names = set(re.findall(r"\b(?:struct|union|enum)\s+(\w+)\s*\{", code))
    # Each round takes away the innermost braces, which brings more typedefs into one piece.
    removed = 1
    while removed:
        for body in re.findall(r"\btypedef\b([^;{}]*);", code):
            name = re.search(r"\(\s*\*\s*(\w+)\s*\)\s*\(|(\w+)\s*(?:\([^()]*\)|\[.*\])?\s*$", body)
            if name:
                names.add(name[1] or name[2])
        code, removed = re.subn(r"\{[^{}]*\}", " ", code)
    return names


def type_faults(texts: dict[str, str]) -> Iterator[str]:
    homes: dict[str, list[str]] = {}
    for name, text in texts.items():
        for type_name in type_names(text):
            homes.setdefault(type_name, []).append(name)
    for type_name, names in sorted(homes.items()):
        if len(names) > 1:
            yield f"the type {type_name} is defined in {' and '.join(names)}"


def main(source: Path, objects: Path) -> int:
    texts = {path.relative_to(source).as_posix(): path.read_text("utf-8")
             for path in sorted(source.rglob("*.[ch]"))}
    names = list(texts)
    uses = [*includes(texts), *references(names, objects)]
    faults = [*order_faults(names, uses), *system_faults(texts, objects), *circle_faults(uses),
              *type_faults(texts)]
    print("\n".join(faults) or f"{len(names)} files keep the order of folders, with no circle, "
                               "no system call outside os/ and no type defined twice.")
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
