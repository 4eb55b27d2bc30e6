"""Checks that each folder of src/ includes only the folders that it may."""

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
ORDER = ["base", "align", "stats", "text", "table", "spelling", "profile", "corpus", "read",
         "reference", "score", "report", "api"]


def allowed(folder: str) -> set[str]:
    if folder == "cli":
        return {"cli", "orthofold.h"}
    if folder in ("align", "stats"):
        return {"base", folder}
    below = set(ORDER[:ORDER.index(folder) + 1])
    return below | {"orthofold.h"} if folder == "api" else below


def main() -> int:
    faults = [
        f"src/{path.relative_to(SOURCE)}: {path.parent.name} may not include {name}"
        for path in sorted(SOURCE.glob("*/*.[ch]"))
        for name in re.findall(r'^\s*#\s*include "([^"]+)"', path.read_text("utf-8"), re.M)
        if name.split("/")[0] not in allowed(path.parent.name)
    ]
    print("\n".join(faults) or "Every folder includes only those above it.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
