"""Shows that the answer to a practice position wins more often than the slip did.

Run it as `python -m scripts.measure.practice`. From each position both moves are played out to the end of the
game, by Normal in every seat. The coach has no part in that.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random
from statistics import fmean, stdev

from games.bots.rainbow.choices import as_choice, as_move
from games.bots.rainbow.entry import RAINBOW, RANKED
from games.bots.rainbow.puzzles import Position
from games.bots.rainbow.review import position_to_practise
from games.bots.self_play import Z_95, judged, play_game
from games.rules.protocol import Event
from games.rules.rainbow.state import State
from games.rules.record import states
from rainbow_site.cli.arguments import between
from scripts.measure.styles import WITH_STYLES

PUPILS = ("first-fit", "careful", "practised-25", "spendthrift", "normal")


def positions(seats: int, dice: Random) -> Iterator[tuple[State, Position]]:
    """One a game at most, so that they are independent."""
    for style in cycle(PUPILS):
        record, _end = play_game(WITH_STYLES, RANKED, [style, *["normal"] * (seats - 1)], dice)
        if puzzles := RAINBOW.assess(record, 0).puzzles:
            frame = dice.choice(puzzles).frame
            state = next(islice(states(RAINBOW.rules, record), frame, None))
            position = position_to_practise(state, record.events[frame])
            assert position
            yield state, position


def share_won(state: State, move: Event, dice: Random) -> float:
    rules, events = RAINBOW.rules, judged(RAINBOW, state, 0, move, True, dice)
    while True:
        for event in events:
            state = rules.evolve(state, event)
        if (waiting := rules.waiting(state)) is None:
            return (0 in state.winners) / len(state.winners)
        if waiting.seat is None:
            events = rules.advance(state, dice)
        else:
            move = RAINBOW.bots["normal"](rules.view(state, waiting.seat), dice)
            events = judged(RAINBOW, state, waiting.seat, move, True, dice)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=between(2, 6), default=2)
    parser.add_argument("--positions", type=between(2, 10**5), default=1000)
    parser.add_argument("--playouts", type=between(1, 10**5), default=20, help="of each move")
    args, dice = parser.parse_args(), Random(25)
    rows = []
    for state, position in islice(positions(args.seats, dice), args.positions):
        moves = position.answer, as_move(position.view, as_choice(position.made))
        won = [fmean(share_won(state, move, dice) for _ in range(args.playouts)) for move in moves]
        rows.append((*won, position.cost))
    answers, slips, costs = zip(*rows, strict=True)
    gains = [answer - slip for answer, slip in zip(answers, slips, strict=True)]
    margin = Z_95 * stdev(gains) / len(gains) ** 0.5
    print(f"The answer won {fmean(answers):.1%} and the slip {fmean(slips):.1%}.")
    print(f"The gain is {fmean(gains):.1%} ± {margin:.1%}. The coach said {fmean(costs):.1%}.")


if __name__ == "__main__":
    main()
