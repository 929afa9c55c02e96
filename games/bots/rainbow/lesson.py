"""The guided first game: one set-up round in which every move is known."""

from games.bots.game import Options, Step
from games.rules.protocol import N_, Event, Illegal


def _play(*cards: str, **more: object) -> Event:
    return {"type": "play", "cards": list(cards), **more}


OPTIONS: Options = {"stacking": True, "multi_play": True, "last_call": True, "rounds": 1}
OPENING: Event = {
    "type": "position",
    "hands": [["r3", "W", "g4", "y4", "rD", "r6", "y1"], ["b3", "g9", "yD", "r1", "b5", "b7", "g2"]],
    "top": "r7",
}
STEPS = (
    Step(_play("r3"), N_("Match the colour or the number. Choose your red 3, then press Play.")),
    Step(_play("b3"), N_("Well played. The first player with no cards wins the round.")),
    Step(
        _play("W", color="g"),
        N_("No blue and no 3, but a Wild fits any colour. Play it and name green."),
    ),
    Step(_play("g9"), N_("The colour is green now. With nothing that fits, you would draw a card.")),
    Step(
        _play("g4", "y4"),
        N_("Cards of one number go together. Choose the green 4, then the yellow 4."),
    ),
    Step(_play("yD"), N_("The last card of a set gives the colour.")),
    Step(_play("rD"), N_("A Draw Two! Answer with your own, and the whole stack passes on.")),
    Step({"type": "draw"}, N_("The CPU has no answer, so it takes all four.")),
    Step(
        _play("r6", last=True),
        N_("Call Last when one card will be left. Press Last, then play the red 6."),
    ),
    Step(_play("r1"), N_("Forgetting Last would have cost you two cards.")),
    Step(_play("y1"), N_("Your 1 matches the number. Play it to win!")),
)


def step_at(prompt: int) -> Step:
    return STEPS[prompt - 1]


def require_step(prompt: int, made: Event) -> None:
    step = step_at(prompt)
    wrong = [key for key, value in step.move.items() if made.get(key) != value]
    if wrong == ["last"]:
        raise Illegal("Press Last first.")
    if wrong:
        raise Illegal("That move is allowed, but the guide needs the one in its tip.")
