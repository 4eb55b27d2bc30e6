"""Learns fa-latin, ur-latin and ar-latin: latin.py PROGRAM DATA FOLDER [NAME...]."""

import json
import re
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
    has_sentences: bool = False
    plain_typing: tuple[str, str] = ("", "")  # letters, and what many type in their place


VERSION = 2
# Held-out pairs are one writer's, and would choose too narrow a margin for others.
MARGIN = 8
RECIPES = {
    "fa": Recipe(
        "Persian", ("persian-news", "persian-everyday"),
        "Estimated from GE2PE (Sharif Speech and Language Processing Lab, MIT; its news text is "
        "from FarsDat) and finglish-dataset (mmahdibarghi, MIT)",
        {"hypothesis": "این شهر بزرگ است", "reference": "In šahr bozorg ast.",
         "result": "in shahr bozorg ast"}, has_sentences=True),
    "ur": Recipe(
        "Urdu", ("urdu-words", "urdu-common"),
        "Estimated from Aksharantar (AI4Bharat, CC BY and CC0), and from a model-written list of "
        "common words that no speaker has checked",
        {"hypothesis": "کتاب", "reference": "Kitāb", "result": "kitab"}),
    "ar": Recipe(
        "Arabic", ("arabic-words",),
        "Estimated from Arabic_ALA-LC_Romanization (CAMeL Lab, copyright 2021 New York University "
        "Abu Dhabi, BSD-3-Clause)",
        {"hypothesis": "الكتاب", "reference": "al-Kitāb", "result": "alkitab"},
        plain_typing=("أإآة", "اااه")),
}


def seed(code: str) -> dict[str, Any]:
    """A profile that has only the steps around the letter table."""
    language = RECIPES[code].language.lower()
    return {"format": 1, "name": "seed", "version": 1,
            "reference": ["lower", {"table": f"{language}-latin-fold@2"}],
            "stages": [{"name": "translit",
                        "steps": ["nfkc-letters", "lower", {"table": f"{language}-typing@2"}]},
                       {"name": "folded", "steps": ["reference"]}],
            "numbers": f"{code}-numbers@2", "numbers_as_written": True}


def pairs(data: Path, recipe: Recipe) -> Iterator[str]:
    """A word that has a count is given once more each time that the count grows eightfold, and
    once as it is plainly typed, so that the model remembers that spelling too."""
    for name in recipe.files:
        own = Path(__file__).with_name(f"{name}.tsv")
        path = own if own.exists() else data / "pairs" / own.name
        header, *lines = path.read_text("utf-8").rstrip("\n").split("\n")
        for line in lines:
            row = dict(zip(header.split("\t"), line.split("\t")))
            if re.search("[\u0300-\u036f]", row["arabic"]):  # a Latin accent has strayed there
                continue
            copies = [row["arabic"]] * ((int(row.get("count", 1)).bit_length() + 2) // 3)
            copies += {row["arabic"].translate(str.maketrans(*recipe.plain_typing))} - {*copies}
            for copy, arabic in enumerate(copies):
                yield json.dumps({"id": f"{name}-{row['id']}-{copy}", "latin": row["latin"],
                                  "arabic": arabic}) + "\n"


def ship(code: str, learned: Path, folder: Path) -> None:
    """Copies the files under the names of shipped ones, with their credit, and without the figures,
    which would not hold for a user's text."""
    recipe, name = RECIPES[code], f"{code}-latin"
    text = (learned / "profile.json").read_text("utf-8")
    for part, ending in (("letters", "table"), ("spelling", "model")):
        content = (learned / f"{part}.{ending}").read_text("utf-8")
        if not recipe.has_sentences:  # anyone's list of words would be taken for its text
            content = re.sub(r"(?m)^runs .*\n", "", content)
        (folder / f"{name}-{part}@{VERSION}.{ending}").write_text(content.replace(
            "\nversion 1\n", f"\nversion {VERSION}\nsource {recipe.credit}\n", 1), "utf-8")
        text = text.replace(f"{part}.{ending}", f"{name}-{part}@{VERSION}")
    profile = json.loads(text) | {
        "version": VERSION, "description": f"{recipe.language} in Arabic script against Latin",
        "source": recipe.credit, "margin": MARGIN, "examples": [recipe.example]}
    fields = [f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
              for key, value in profile.items() if key not in ("markup", "held_out", "learned")]
    (folder / f"{name}@{VERSION}.json").write_text("{\n" + ",\n".join(fields) + "\n}\n", "utf-8")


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
