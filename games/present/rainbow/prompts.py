"""What Rainbow's table asks of its player: the status line, the buttons, and chances that will not wait."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.present import stakes, words
from games.present.fragments import cached_per_language, fragment
from games.present.rainbow import coaching, narration
from games.present.scene import Scene
from games.rules.rainbow.cards import COLOR_NAMES, Card, is_number
from games.rules.rainbow.house import challenge
from games.rules.rainbow.state import LAST_PENALTY
from games.rules.rainbow.view import View


def is_stranded(view: View) -> bool:
    return view.options.number_finish and len(view.hand) == 1 and not is_number(view.hand[0])


def status(scene: Scene, turn: bool, jump: Card) -> str:
    view: View = scene.view
    assert view.turn is not None
    if scene.tip:
        return scene.tip
    if jump:
        return fragment("rainbow/status.html", jump=jump)
    if scene.hint:
        return _advice(scene)
    if not turn:
        return _turn_of(scene.seats[view.turn].name)
    options = view.options
    return fragment(
        "rainbow/status.html",
        drawn=view.drawn,
        taken=_cards_drawn(view) if view.drawn else 0,
        count=view.pending,
        fits=bool(view.leads),
        may_draw=view.may_draw,
        may_challenge=view.may_challenge,
        until_it_fits=options.draw_to_match,
        stranded=is_stranded(view),
        may_strand=options.number_finish and len(view.hand) == 2 and not all(map(is_number, view.hand)),
    )


def controls(scene: Scene, turn: bool, jump: Card) -> SafeString:
    view: View = scene.view
    return fragment(
        "rainbow/controls.html",
        jump=jump,
        may_play=turn and bool(view.leads),
        may_draw=turn and view.may_draw,
        may_keep=turn and bool(view.drawn),
        pending=view.pending if turn else 0,
        last_call=view.options.last_call,
        last_called="last" in scene.ticked,
        may_hint=scene.may_hint,
        hint_unranks=scene.may_hint and bool(scene.board) and not stakes.has_taken_hint(scene),
    )


def chances(scene: Scene) -> str:
    """To catch, to call late and to challenge."""
    view: View = scene.view
    if not (scene.playing and (view.may_catch or view.may_call or view.may_challenge)):
        return ""
    played = next(note for note in reversed(view.history) if note.kind == "play")
    return fragment(
        "rainbow/chances.html",
        {"prompt": scene.waiting.prompt if scene.waiting else ""},
        name=words.verbatim(scene.seats[played.seat].name),
        may_catch=view.may_catch,
        may_call=view.may_call,
        penalty=LAST_PENALTY,
        disputed=COLOR_NAMES[view.disputed_color] if view.may_challenge else "",
        pending=view.pending,
        if_wrong=view.pending + challenge.PENALTY,
    )


def _cards_drawn(view: View) -> int:
    return next(note.count for note in reversed(view.history) if note.kind == "draw")


@cached_per_language
def _turn_of(name: str) -> SafeString:
    return words.sentence(_("%(name)s’s turn"), name=words.verbatim(name))


def _advice(scene: Scene) -> str:
    assert scene.hint
    move = narration.move_in_words(scene.hint, scene.view.pending, [seat.name for seat in scene.seats])
    advice = _("The Hard CPU would %(move)s.") % {"move": move}
    advice = f"{advice} {coaching.hint_reason(scene.view, scene.hint)}".rstrip()
    return f"{advice} {_('A hinted win stays off the leaderboards.')}" if scene.board else advice
