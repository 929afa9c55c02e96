"""Checks a game's cards or boxes against its seal, but not its moves: python3 check_seal.py record.json"""

import hashlib
import hmac
import itertools
import json
import sys
from pathlib import Path

DECK = [c + r for c in "rygb" for r in "0112233445566778899SSRRDD"] + ["W"] * 4 + ["W4"] * 4
COLORS = ["red", "orange", "yellow", "green", "blue", "purple"]
sys.excepthook = lambda kind, error, _: print(f"That is not a readable record: {error!r}", file=sys.stderr)
record = json.loads(Path(sys.argv[1]).read_bytes(), parse_float=lambda text: int(float(text)))
seed = ((record.get("seal") or {}).get("seed") or "").encode() or sys.exit("The record has no seed.")
if hashlib.sha256(seed).hexdigest() != record["seal"]["fingerprint"].lower():
    sys.exit("The seed does not match the fingerprint.")
if not any(event["type"] in ("deal", "box", "position") for event in record["events"]):
    sys.exit("The record has no card or box to check.")
seats, rounds = range(len(record["players"])), 0


def roll(who: object, attempt: int, sides: int) -> int:
    label = f"{rounds}/{who}/{got[who]}/{attempt}".encode()
    return int.from_bytes(hmac.digest(seed, label, "sha256"), "big") % sides


def card_for(who: object) -> str:
    if not pile:  # all discards but the top one refill it
        pile[:], played[:] = played[:-1] or sys.exit("No card was left to take."), played[-1:]
    for place in (roll(who, attempt, 108) for attempt in itertools.count()):
        card, is_number = DECK[place], place < 100 and DECK[place][1].isdigit()
        if pile.count(card) > DECK[:place].count(card) and (is_number or who != "top"):
            got[who] += 1
            return pile.pop(pile.index(card))


for index, event in enumerate(record["events"]):
    kind, right = event["type"], event["type"] != "position"
    if kind in ("deal", "start"):
        rounds, got, pile = rounds + 1, dict.fromkeys([*seats, "top"], 0), list(DECK)
    if kind == "deal":
        dealt, played = [card_for(seat) for _ in range(7) for seat in seats], [card_for("top")]
        hands = [sorted(dealt[seat :: len(seats)]) for seat in seats]
        right = hands == [sorted(hand) for hand in event["hands"]] and played == [event["top"]]
    elif kind == "play":
        played += event["cards"]
    elif kind == "take":
        right = event["cards"] == [card_for(event["seat"]) for _ in event["cards"]]
    elif kind == "box":
        who = event["side" if record["game"] == "multi-match-party" else "seat"]
        background, word = divmod(roll(who, 0, 36), 6)
        got[who] += 1
        right = (event["background"], event["word"]) == (COLORS[background], COLORS[word])
    if not right:
        sys.exit(f"Event {index} is not what the seed gives.")
print("The game matches its seal,", record["seal"]["fingerprint"])
print("Its moves were not checked. `rainbow replay` does that.")
