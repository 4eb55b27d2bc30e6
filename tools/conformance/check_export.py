"""An export of a real ELAN or Praat file keeps the format's rules and all of the source."""

import itertools
import os
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Optional
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from harness import Harness, read_table

# The sequences of EAF 3.0's schema, and the attributes that it requires.
CHILDREN = {
    "ANNOTATION_DOCUMENT": "(LICENSE )*HEADER TIME_ORDER (TIER )*(LINGUISTIC_TYPE )*(LOCALE )*"
    "(LANGUAGE )*(CONSTRAINT )*(CONTROLLED_VOCABULARY )*(LEXICON_REF )*(REF_LINK_SET )*"
    "(EXTERNAL_REF )*",
    "HEADER": "(MEDIA_DESCRIPTOR )*(LINKED_FILE_DESCRIPTOR )*(PROPERTY )*",
    "TIME_ORDER": "(TIME_SLOT )*", "TIER": "(ANNOTATION )*",
    "ANNOTATION": "(ALIGNABLE|REF)_ANNOTATION ",
    "ALIGNABLE_ANNOTATION": "ANNOTATION_VALUE ", "REF_ANNOTATION": "ANNOTATION_VALUE "}
REQUIRED = {
    "ANNOTATION_DOCUMENT": "DATE AUTHOR VERSION", "MEDIA_DESCRIPTOR": "MEDIA_URL MIME_TYPE",
    "TIME_SLOT": "TIME_SLOT_ID", "TIER": "TIER_ID LINGUISTIC_TYPE_REF",
    "ALIGNABLE_ANNOTATION": "ANNOTATION_ID TIME_SLOT_REF1 TIME_SLOT_REF2",
    "REF_ANNOTATION": "ANNOTATION_ID ANNOTATION_REF", "LINGUISTIC_TYPE": "LINGUISTIC_TYPE_ID"}
# Within each group, no two values may be equal.
KEYS = (("TIME_SLOT_ID", "ANNOTATION_ID", "STEREOTYPE", "LANG_ID", "EXT_REF_ID"), ("TIER_ID",),
        ("LINGUISTIC_TYPE_ID",), ("CV_ID",))
REFERENCES = {
    "TIME_SLOT_REF1": "TIME_SLOT_ID", "TIME_SLOT_REF2": "TIME_SLOT_ID", "PARENT_REF": "TIER_ID",
    "ANNOTATION_REF": "ANNOTATION_ID", "PREVIOUS_ANNOTATION": "ANNOTATION_ID",
    "LINGUISTIC_TYPE_REF": "LINGUISTIC_TYPE_ID", "CONSTRAINTS": "STEREOTYPE",
    "CONTROLLED_VOCABULARY_REF": "CV_ID"}
COUNTER = "HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"
LINKS = ("MEDIA_URL", "RELATIVE_MEDIA_URL", "EXTRACTED_FROM", "LINK_URL", "RELATIVE_LINK_URL")


def values_of(root: Element, *names: str) -> list[str]:
    return [each.attrib[name] for each in root.iter() for name in names if name in each.attrib]


def schema_faults(root: Element) -> Iterator[str]:
    for each in root.iter():
        if not re.fullmatch(CHILDREN.get(each.tag, ".*"), "".join(f"{c.tag} " for c in each)):
            yield f"the children of {each.tag}"
        if not set(REQUIRED.get(each.tag, "").split()) <= set(each.attrib):
            yield f"the attributes of {each.tag}"
    for names in KEYS:
        yield from (f"{key} twice" for key, n in Counter(values_of(root, *names)).items() if n > 1)
    for name, key in REFERENCES.items():
        yield from (f"no {each}" for each in set(values_of(root, name)) - set(values_of(root, key)))
    yield from (f"the time {each}" for each in values_of(root, "TIME_VALUE") if not each.isdigit())


def slot_times(root: Element) -> dict[str, int]:
    return {slot.attrib["TIME_SLOT_ID"]: int(slot.attrib["TIME_VALUE"])
            for slot in root.iterfind("TIME_ORDER/*[@TIME_VALUE]")}


def aligned_times(tier: Element, slots: dict[str, int]) -> list[tuple[int, int]]:
    pairs = ((each.attrib["TIME_SLOT_REF1"], each.attrib["TIME_SLOT_REF2"])
             for each in tier.iter("ALIGNABLE_ANNOTATION"))
    return [(slots[start], slots[end]) for start, end in pairs if start in slots and end in slots]


def tier_faults(tier: Element, parent: Optional[Element], kind: Element,
                slots: dict[str, int]) -> Iterator[str]:
    constraint = kind.get("CONSTRAINTS", "")
    symbolic = constraint.startswith("Symbolic")
    if (parent is None) != (not constraint) or symbolic != (kind.get("TIME_ALIGNABLE") == "false"):
        yield "its type"
    if tier.findall("*/ALIGNABLE_ANNOTATION" if symbolic else "*/REF_ANNOTATION"):
        yield "its kind of annotation"
    times = aligned_times(tier, slots)
    if any(a >= b for a, b in times) or any(a[1] > b[0] for a, b in zip(times, times[1:])):
        yield "an overlap, or no length"
    above = values_of(tier, "ANNOTATION_REF")
    if parent is not None and not set(above) <= set(values_of(parent, "ANNOTATION_ID")):
        yield "a parent annotation on another tier"
    if constraint == "Symbolic_Association" and len(set(above)) < len(above):
        yield "two annotations of one parent"


def eaf_faults(root: Element) -> list[str]:
    """Where a file breaks the schema, or the rules that ELAN adds to it."""
    faults = list(schema_faults(root))
    if faults:
        return faults
    slots = slot_times(root)
    if list(slots.values()) != sorted(slots.values()):
        faults.append("the order of the slots")
    numbers = [int(key[1:]) for key in values_of(root, "ANNOTATION_ID")
               if re.fullmatch(r"a\d+", key)]
    faults += ["lastUsedAnnotationId" for counter in root.iterfind(COUNTER)
               if int(counter.text or 0) < max(numbers, default=0)]
    tiers = {tier.attrib["TIER_ID"]: tier for tier in root.iter("TIER")}
    kinds = {kind.attrib["LINGUISTIC_TYPE_ID"]: kind for kind in root.iter("LINGUISTIC_TYPE")}
    return faults + [f"{name}: {fault}" for name, tier in tiers.items() for fault in tier_faults(
        tier, tiers.get(tier.get("PARENT_REF", "")), kinds[tier.attrib["LINGUISTIC_TYPE_REF"]],
        slots)]


def eaf_content(path: Path) -> list[object]:
    """Every element but the counter, with each relative link as the file that it leads to."""
    root = ElementTree.parse(path).getroot()
    counter = root.find(COUNTER)
    return [(each.tag, (each.text or "").strip(),
             {key: os.path.realpath(path.parent / value) if key in LINKS and value[:1] == "."
              else value for key, value in each.attrib.items()})
            for each in root.iter() if each is not counter]


def is_within(part: list[object], whole: list[object]) -> bool:
    """Whether all of `part` is in `whole`, in order."""
    rest = iter(whole)
    return all(each in rest for each in part)


class Tier(NamedTuple):
    kind: str
    name: str
    start: float
    end: float
    items: list[tuple[float, float, str]]


def read_textgrid(path: Path) -> tuple[tuple[float, float], list[Tier]]:
    """The domain and the tiers of a long or short TextGrid, read as Praat's manual describes."""
    raw = path.read_bytes()
    text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    found = re.findall(r'"(?:[^"]|"")*"|!.*|\S+', text)
    tokens = iter([each[1:-1].replace('""', '"') if each[0] == '"' else each
                   for each in found if each[0] in '"+-0123456789'][2:])
    domain = float(next(tokens)), float(next(tokens))
    tiers = []
    for _ in range(int(next(tokens))):
        tier = Tier(next(tokens), next(tokens), float(next(tokens)), float(next(tokens)), [])
        for _ in range(int(next(tokens))):
            start = float(next(tokens))
            end = start if tier.kind == "TextTier" else float(next(tokens))
            tier.items.append((start, end, next(tokens)))
        tiers.append(tier)
    if list(tokens):
        raise ValueError(f"{path} has more than its sizes say")
    return domain, tiers


def covers(tier: Tier, domain: tuple[float, float]) -> bool:
    """Whether its intervals have a length, and fill the domain without gap or overlap."""
    edges = [domain[0], *itertools.chain(*(item[:2] for item in tier.items)), domain[1]]
    return ((tier.start, tier.end) == domain and edges[::2] == edges[1::2]
            and all(start < end for start, end, _ in tier.items))


def check_eaf(harness: Harness, name: str, source: Path, copy: Path) -> None:
    before, after = (ElementTree.parse(each).getroot() for each in (source, copy))
    harness.equal(f"{name} has no fault that its source lacks", eaf_faults(after),
                  eaf_faults(before))
    harness.check(f"{name} keeps its source", is_within(eaf_content(source), eaf_content(copy)))


def check_textgrid(harness: Harness, name: str, source: Path, copy: Path) -> None:
    (domain, before), (new_domain, after) = read_textgrid(source), read_textgrid(copy)
    harness.equal(f"{name} keeps its source", (new_domain, after[:len(before)]), (domain, before))
    harness.equal(f"{name} keeps its encoding", copy.read_bytes()[:4], source.read_bytes()[:4])
    harness.check(f"{name} has whole tiers",
                  all(covers(tier, domain) for tier in after[len(before):]))


def check_file(harness: Harness, source: Path, options: list[str], out: Path) -> None:
    """The hypothesis lacks each segment's first word, and ends in a word of another script."""
    name, kind = f"{source.name} {shlex.join(options)}", source.parent.name
    harness.output("freeze", source, *options, "--markup", "none", "--out", out / "frozen")
    lines = (out / "frozen" / "reference.tsv").read_text("utf-8").rstrip("\n").split("\n")
    heard = harness.write_segments("heard", (
        (key, " ".join([*text.split()[1:], "ژن"]))
        for key, text in (line.split("\t") for line in lines)))
    scoring = ("--profile", "plain", "--markup", "none", "--resamples", "0")
    first = harness.json("score", source, heard, *options, *scoring, "--export", kind,
                         "--out", out / "results")
    copy, = (out / "results" / "annotations").iterdir()
    (check_eaf if kind == "eaf" else check_textgrid)(harness, name, source, copy)
    ref = "ref2@*" if 'TIER_ID="ref2@' in copy.read_text("latin-1") else "ref@*"
    ours = ["--ref-tier", ref, "--hyp-tier", "hyp@*", "--id-column", "id@*"]
    for how, hypothesis, tiers in (("the source's tiers", heard, options),
                                   ("our tiers", copy, ours)):
        result = harness.json("score", copy, hypothesis, *tiers, *scoring)
        harness.equal(f"{name} reads back from {how}", result["systems"][0]["stages"],
                      first["systems"][0]["stages"])


def check(harness: Harness) -> None:
    formats = harness.data / "formats"
    rows = [row for row in read_table(formats / "expected.tsv")
            if row["file"].startswith(("eaf/", "textgrid/")) and int(row["words"])]
    harness.equal("every real file is exported", {formats / row["file"] for row in rows},
                  {*formats.glob("eaf/*"), *formats.glob("textgrid/*")})
    for number, row in enumerate(rows):
        try:
            check_file(harness, formats / row["file"], shlex.split(row["args"]),
                       harness.scratch / "export" / str(number))
        except RuntimeError as refusal:
            harness.check(f"{row['file']} {row['args']}", False, str(refusal))
