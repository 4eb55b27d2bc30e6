"""Makes the offline page and the npm package: web.py MODULE LICENCES VERSION FOLDER"""

import base64
import gzip
import html
import io
import json
import re
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "src" / "web"
EXAMPLE = ("source.tsv", "careful.tsv", "hasty.tsv")
LARGEST_PAGE = 10_000_000


def bundle(entry: str, *options: str) -> str:
    """One script, from a module and all that it imports."""
    return subprocess.run(["esbuild", "--bundle", "--log-level=warning", "--charset=utf8",
                           "--target=es2022", *options, f"src/web/{entry}"], cwd=ROOT, check=True,
                          stdout=subprocess.PIPE, encoding="utf-8").stdout


def as_script_data(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


def write_page(module: bytes, licences: str, version: str, path: Path) -> None:
    styles = (ROOT / "src/report/assets/page.css", WEB / "page/page.css")
    parts = {
        "version": version,
        "style": "".join(style.read_text("utf-8") for style in styles),
        "licences": html.escape(licences),
        "example": as_script_data({name: (ROOT / "refs/example" / name).read_text("utf-8")
                                   for name in EXAMPLE}),
        "worker": as_script_data(bundle("worker/main.js")),
        "module": base64.b64encode(gzip.compress(module, compresslevel=7, mtime=0)).decode(),
        "script": bundle("page/main.js", "--format=esm")}
    template = (WEB / "page/page.html").read_text("utf-8")
    page = re.sub(r"\{\{(\w+)\}\}", lambda found: parts[found[1]], template).encode()
    if len(page) >= LARGEST_PAGE:
        sys.exit(f"the page has {len(page):,} bytes, and must stay under {LARGEST_PAGE:,}")
    path.write_bytes(page)


def write_package(module: bytes, licences: str, version: str, path: Path) -> None:
    manifest = {
        "name": "orthofold", "version": version, "type": "module",
        "description": "Scores speech recognition against a fixed reference, across scripts",
        "license": "SEE LICENSE IN LICENSE", "engines": {"node": ">=18"},
        "bin": {"orthofold": "orthofold.js"}}
    command = "#!/usr/bin/env node\n" + bundle("node/main.js", "--platform=node", "--format=esm")
    files = {"package.json": json.dumps(manifest, indent=2).encode(),
             "orthofold.js": command.encode(), "orthofold.wasm": module,
             "LICENSE": licences.encode(), "README.md": (ROOT / "README.md").read_bytes()}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size, entry.mode = len(content), 0o755 if name == "orthofold.js" else 0o644
            archive.addfile(entry, io.BytesIO(content))
    path.write_bytes(gzip.compress(packed.getvalue(), compresslevel=6, mtime=0))


def main(module: Path, licences: Path, version: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, write in ((f"orthofold-{version}.tgz", write_package),
                        ("orthofold.html", write_page)):
        write(module.read_bytes(), licences.read_text("utf-8"), version, folder / name)
        print(f"  {folder / name}: {(folder / name).stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], Path(sys.argv[4]))
