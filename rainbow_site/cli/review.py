"""`rainbow review`"""

from collections.abc import Iterator
from heapq import nlargest
from textwrap import indent
from typing import Any

from games.bots.assessment import WHY_NOT, Assessment
from games.bots.game import MOMENTS, Game
from games.rules.record import Record, states
from rainbow_site.cli.answering import Output, answer_all, printable_names, record_parser


def review(arguments: list[str]) -> int:
    parser = record_parser(
        "review", "Grade each seat's play from 0 to 100, and show the moments that mattered."
    )
    return answer_all(parser.parse_args(arguments), _grades, _describe)


def _grades(game: Game, record: Record, state: Any) -> Output:
    seats = [
        game.assess(record, seat) if game.has_grades else Assessment(why_not="unjudged")
        for seat in range(len(record.players))
    ]
    return {
        "grades": [seat.figure for seat in seats],
        "why_not": [seat.why_not or None for seat in seats],
        "coach": game.assessor.version() if game.assessor and game.has_grades else None,
    }


def _describe(game: Game, record: Record, output: Output) -> str:
    lines = [record.game]
    for seat, name in enumerate(printable_names(record)):
        grade = output["grades"][seat]
        lines.append(f"  {name}: {WHY_NOT[output['why_not'][seat]] if grade is None else f'grade {grade}'}")
        lines += _moments(game, record, seat)
    return "\n".join(lines)


def _moments(game: Game, record: Record, seat: int) -> Iterator[str]:
    if (reviewer := game.reviewer) is None:
        return
    found = (
        (number, game.rules.score(state).rounds, moment)
        for number, (state, event) in enumerate(zip(states(game.rules, record), record.events, strict=False))
        if (moment := reviewer.moment(state, event, seat))
    )
    for number, round_number, moment in sorted(nlargest(MOMENTS, found, key=lambda each: each[2].weight)):
        told = indent(reviewer.moment_in_words(moment, printable_names(record)), " " * 6).lstrip()
        yield f"    Round {round_number}, event {number}, {told}"
