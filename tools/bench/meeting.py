"""A seeded meeting of four speakers who overlap, and what a recogniser might make of it."""

import json
import random
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

SPEAKERS = "ABCD"
VOCABULARY = [f"w{rank}" for rank in range(3000)]
WEIGHTS = list(accumulate(1 / (rank + 1) for rank in range(len(VOCABULARY))))


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float
    speaker: str


Turn = list[Word]


def any_word(rng: random.Random) -> str:
    return rng.choices(VOCABULARY, cum_weights=WEIGHTS)[0]


def meeting(seconds: float, seed: int) -> list[Turn]:
    """Turns at an uneven pace. About 15% of the time in which someone talks has two or more."""
    rng = random.Random(seed)
    turns: list[Turn] = []
    busy_until = dict.fromkeys(SPEAKERS, -1.0)
    while (floor := max(busy_until.values())) < seconds:
        interrupts = bool(turns) and rng.random() < 0.37
        time = floor + (-rng.uniform(0.3, 3.5) if interrupts else rng.uniform(0, 1.5))
        time = max(time, 0, min(busy_until.values()) + 0.01)
        speaker = rng.choice([name for name in SPEAKERS if busy_until[name] < time])
        turn = []
        for _ in range(rng.randint(1, 2) if rng.random() < 0.2 else rng.randint(3, 25)):
            length = rng.uniform(0.12, 0.45)
            turn.append(Word(any_word(rng), round(time, 2), round(time + length, 2), speaker))
            time += length + (rng.uniform(0.2, 0.8) if rng.random() < 0.08 else 0)
        busy_until[speaker] = turn[-1].end
        turns.append(turn)
    return turns


def overlap_share(turns: list[Turn]) -> float:
    edges = sorted(edge for turn in turns for edge in ((turn[0].start, 1), (turn[-1].end, -1)))
    spans = [(after[0] - edge[0], talking) for edge, after, talking
             in zip(edges, edges[1:], accumulate(step for _, step in edges))]
    return (sum(length for length, talking in spans if talking > 1)
            / sum(length for length, talking in spans if talking))


def as_stm(turns: list[Turn]) -> str:
    return "".join(f"meeting 1 {turn[0].speaker} {turn[0].start} {turn[-1].end} "
                   f"{' '.join(word.text for word in turn)}\n"
                   for turn in sorted(turns, key=lambda turn: turn[0].start))


def damaged(turns: list[Turn], rate: float, seed: int) -> list[Turn]:
    """Three in five errors are substitutions, one is a deletion and one an insertion."""
    rng = random.Random(seed)
    result = []
    for turn in turns:
        heard = []
        for word in turn:
            kind = rng.choice("sssdi") if rng.random() < rate else ""
            if kind != "d":
                heard.append(replace(word, text=any_word(rng)) if kind == "s" else word)
            if kind == "i":
                heard.append(replace(word, text=any_word(rng), start=word.end - 0.01))
        result.append(heard)
    return result


def unrelated(turns: list[Turn], seed: int) -> list[Turn]:
    """Other words at the same times."""
    rng = random.Random(seed)
    return [[replace(word, text=any_word(rng)) for word in turn] for turn in turns]


def shifted(turns: list[Turn], seconds: float) -> list[Turn]:
    return [[replace(word, start=round(word.start + seconds, 2), end=round(word.end + seconds, 2))
             for word in turn] for turn in turns]


def in_turn(turns: list[Turn]) -> list[Turn]:
    """The same turns with no overlap: each waits for the one before."""
    result = turns[:1]
    delay = 0.0
    for turn in turns[1:]:
        delay = max(delay, result[-1][-1].end - turn[0].start)
        result += shifted([turn], delay)
    return result


def chunks(turns: list[Turn], seconds: float) -> list[Turn]:
    """The words in the order of their times, in pieces of that length."""
    words = sorted((word for turn in turns for word in turn), key=lambda word: word.start)
    return [list(piece) for _, piece in groupby(words, lambda word: word.start // seconds)]


def cut(turns: list[Turn], longest: int, seed: int, by_speaker: bool = False) -> list[Turn]:
    """The words in the order of their times, in pieces that take no notice of the turns."""
    rng = random.Random(seed)
    words = sorted((word for turn in turns for word in turn), key=lambda word: word.start)
    pieces = []
    for speakers in SPEAKERS if by_speaker else [SPEAKERS]:
        stream = [word for word in words if word.speaker in speakers]
        at = 0
        while at < len(stream):
            size = rng.randint((longest + 3) // 4, longest)
            pieces.append(stream[at:at + size])
            at += size
    return sorted(pieces, key=lambda piece: piece[0].start)


def as_whisper(pieces: list[Turn], word_times: bool, labels: str = "") -> str:
    """`labels` has what each of SPEAKERS is called, if they are named."""
    segments = []
    for piece in pieces:
        segment: dict[str, object] = {"start": piece[0].start,
                                      "end": max(word.end for word in piece),
                                      "text": "".join(" " + word.text for word in piece)}
        if labels:
            segment["speaker"] = labels[SPEAKERS.index(piece[0].speaker)]
        if word_times:
            segment["words"] = [{"word": " " + word.text, "start": word.start, "end": word.end}
                                for word in piece]
        segments.append(segment)
    return json.dumps({"segments": segments})
