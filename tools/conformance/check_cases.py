"""Small inputs as toolkits and linguists write them, each with the outcomes that are right."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from harness import Harness

OUTCOMES = ("words", "rate", "fields", "at_least", "file_contains", "refused_naming", "fails")


def field_at(result: Any, path: str) -> Any:
    for key in path.split("."):
        result = result[int(key)] if isinstance(result, list) else (result or {}).get(key)
    return result


def holds(outcome: str, expected: Any, done: subprocess.CompletedProcess[str],
          folder: Path) -> bool:
    if outcome == "fails":
        return done.returncode > 0
    if outcome == "refused_naming":
        return (done.returncode == 1 and bool(done.stderr)
                and all(part in done.stderr for part in expected))
    if done.returncode != 0:
        return False
    if outcome == "file_contains":
        return all((folder / name).is_file() and part in (folder / name).read_text("utf-8")
                   for name, part in expected.items())
    result = json.loads(done.stdout)
    if outcome == "fields":
        return all(field_at(result, path) == value for path, value in expected.items())
    if outcome == "at_least":
        return all(field_at(result, path) >= value for path, value in expected.items())
    words = result["systems"][0]["stages"][-1]["words"]
    if outcome == "rate":
        return words["rate"] is not None and bool(abs(words["rate"] - expected) < 1e-9)
    return all(words[name] == count for name, count in expected.items())


def check_case(harness: Harness, source: Path, case: dict[str, Any]) -> None:
    folder = harness.scratch / "cases" / source.stem / case["name"]
    for name, content in case["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            shutil.copy(source.parent / name, folder / name)
        else:
            (folder / name).write_bytes(content.encode())
    done = subprocess.run([harness.program, *case["args"], "--json"], cwd=folder,
                          capture_output=True, encoding="utf-8", check=False)
    harness.check(f"{source.stem}: {case['name']}",
                  any(holds(name, case[name], done, folder)
                      for name in OUTCOMES if name in case))


def check(harness: Harness) -> None:
    for name in ("input", "languages", "fieldwork", "defaults", "spellings", "transcripts"):
        source = harness.data / "cases" / f"{name}.jsonl"
        for line in source.read_text("utf-8").split("\n"):
            if line:
                check_case(harness, source, json.loads(line))
