"""Flags on real output: only what a reading of the segments shows to be a breakdown."""

from harness import Harness

# Folder, reference, profile, and each system's looping segments. The Serbian one answers three
# words with 59.
CORPORA = (("librispeech", "ref", "plain", {"rnnt": 0, "rnnt-lm": 0}),
           ("mgb3", "ref1", "ar-buckwalter", {"tdnn-arabic": 0, "tdnn-buckwalter": 0}),
           ("sorani-control", "ref", "ckb", {"correct": 0}),
           ("serbian", "ref", "sr",
            {"whisper-small": 0, "whisper-medium": 0, "whisper-medium-lora": 1}))


def check(harness: Harness) -> None:
    for corpus, reference, profile, loops in CORPORA:
        folder = harness.data / "asr" / corpus
        result = harness.json("score", *(folder / f"{name}.tsv" for name in (reference, *loops)),
                              "--profile", profile, "--resamples", "0")
        for system in result["systems"]:
            found = {flag: about["segments"] for flag, about in system["flags"].items()}
            harness.equal(f"flags of {corpus}/{system['name']}", found,
                          {"loop": loops[system["name"]], "script": 0})
