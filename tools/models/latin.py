"""Learns fa-latin, ur-latin and ar-latin: latin.py PROGRAM DATA FOLDER [NAME...]."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple


class Recipe(NamedTuple):
    language: str
    files: tuple[str, ...]  # only those whose licence lets a model be passed on freely
    credit: str
    example: dict[str, str]


RECIPES = {
    "fa": Recipe(
        "Persian", ("persian-news", "persian-everyday"),
        "Estimated from GE2PE (Sharif Speech and Language Processing Lab, MIT; its news text is "
        "from FarsDat) and finglish-dataset (mmahdibarghi, MIT)",
        {"hypothesis": "این شهر بزرگ است", "reference": "In šahr bozorg ast.",
         "result": "in shahr bozorg ast"}),
    "ur": Recipe(
        "Urdu", ("urdu-words", "urdu-common"),
        "Estimated from Aksharantar (AI4Bharat, CC BY and CC0), and from a model-written list of "
        "common words that no speaker has checked",
        {"hypothesis": "کتاب", "reference": "Kitāb", "result": "kitab"}),
    "ar": Recipe(
        "Arabic", ("arabic-words",),
        "Estimated from Arabic_ALA-LC_Romanization (CAMeL Lab, copyright 2021 New York University "
        "Abu Dhabi, BSD-3-Clause)",
        {"hypothesis": "الكتاب", "reference": "al-Kitāb", "result": "alkitab"}),
}


def seed(code: str) -> dict[str, Any]:
    """A profile that has only the steps around the letter table."""
    language = RECIPES[code].language.lower()
    return {"format": 1, "name": "seed", "version": 1,
            "reference": ["lower", {"table": f"{language}-latin-fold@1"}],
            "stages": [{"name": "translit",
                        "steps": ["nfkc-letters", "lower", {"table": f"{language}-typing@1"}]},
                       {"name": "folded", "steps": ["reference"]}],
            "numbers": f"{code}-numbers@1"}


def pairs(data: Path, recipe: Recipe) -> Iterator[str]:
    """A word that has a count is given once more each time that the count grows eightfold."""
    for name in recipe.files:
        own = Path(__file__).with_name(f"{name}.tsv")
        path = own if own.exists() else data / "pairs" / own.name
        header, *lines = path.read_text("utf-8").rstrip("\n").split("\n")
        for line in lines:
            row = dict(zip(header.split("\t"), line.split("\t")))
            for copy in range((int(row.get("count", 1)).bit_length() + 2) // 3):
                yield json.dumps({"id": f"{name}-{row['id']}-{copy}", "latin": row["latin"],
                                  "arabic": row["arabic"]}) + "\n"


def ship(code: str, learned: Path, folder: Path) -> None:
    """Copies the files under the names of shipped ones, with their credit."""
    recipe, name = RECIPES[code], f"{code}-latin"
    profile = (learned / "profile.json").read_text("utf-8").replace('  "markup": "none",\n', "")
    for part, ending in (("letters", "table"), ("spelling", "model")):
        text = (learned / f"{part}.{ending}").read_text("utf-8")
        (folder / f"{name}-{part}@1.{ending}").write_text(
            text.replace("\ndescription", f"\nsource {recipe.credit}\ndescription", 1), "utf-8")
        profile = profile.replace(f"{part}.{ending}", f"{name}-{part}@1")
    profile = profile.replace(
        json.dumps(json.loads(profile)["description"]),
        f'"{recipe.language} in Arabic script against Latin",\n  "source": "{recipe.credit}"')
    example = json.dumps(recipe.example, ensure_ascii=False)
    (folder / f"{name}@1.json").write_text(
        profile.removesuffix("\n}\n") + f',\n  "examples": [\n    {example}\n  ]\n}}\n', "utf-8")


def main(program: str, data: str, folder: str, *only: str) -> None:
    for code in only or RECIPES:
        with tempfile.TemporaryDirectory() as scratch:
            both, start = Path(scratch, "both.jsonl"), Path(scratch, "seed.json")
            learned = Path(scratch, code)
            both.write_text("".join(pairs(Path(data), RECIPES[code])), "utf-8")
            start.write_text(json.dumps(seed(code)), "utf-8")
            subprocess.run([program, "learn", both, "--pairs", both, "--ref-text-column", "latin",
                            "--hyp-text-column", "arabic", "--profile", start, "--markup", "none",
                            "--name", f"{code}-latin", "--out", learned], check=True)
            ship(code, learned, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
