"""Disagreement between the MGB-3 transcribers, against the figures that QCRI published."""

from harness import Harness

PUBLISHED = {(1, 3): 5792, (3, 4): 4730, (2, 3): 3921, (1, 4): 4975, (1, 2): 5431, (2, 4): 2565}


def check(harness: Harness) -> None:
    folder = harness.data / "asr" / "mgb3"
    others = [word for n in (2, 3, 4) for word in ("--also-ref", str(folder / f"ref{n}.tsv"))]
    result = harness.json("score", folder / "ref1.tsv", folder / "tdnn-arabic.tsv", *others,
                          "--profile", "ar-buckwalter", "--markup", "none")
    found = {(int(pair["a"][-1]), int(pair["b"][-1])): pair["words"]["errors"]
             for pair in result["references"]["disagreements"]}
    harness.equal("errors between references", found, PUBLISHED)
    system = result["systems"][0]
    fewest = min(score["words"]["errors"] for score in system["references"])
    harness.check("MR-WER has fewer errors than any one reference",
                  system["mr_wer"]["errors"] < fewest, f"{system['mr_wer']['rate']:.2%}")
