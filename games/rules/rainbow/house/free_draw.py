"""Free Draw: a player who could play may draw instead."""

from games.rules.rainbow.state import State


def allows(state: State) -> bool:
    return state.options.free_draw and state.takeable > 0
