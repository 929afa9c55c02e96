"""The coach's words: reasons, remarks, and a moment of a review with its "Try again"."""

from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.bots.rainbow import coach
from games.bots.rainbow.choices import Choice, as_choice, as_move
from games.bots.rainbow.coach import Limits, Remark
from games.bots.rainbow.puzzles import Position
from games.bots.rainbow.question import every_choice
from games.bots.rainbow.reasons import Reason, reason_for
from games.bots.rainbow.review import Moment
from games.present.rainbow import narration
from games.present.rainbow.cards import card_name, color_name
from games.present.rainbow.narration import move_in_words
from games.rules.protocol import Event
from games.rules.rainbow.options import OPTIONAL_RULES
from games.rules.rainbow.view import View

LATELY = 4  # of the moves before a position
_REASONS = {
    "goes_out": gettext_noop("That goes out, and wins the round."),
    "forced": gettext_noop("There is no other move."),
    "passes_stack": gettext_noop("That passes the stack on."),
    "moves_again": gettext_noop("That earns another turn, with a card that fits."),
    "sheds_points": gettext_noop("That sheds %(count)s points while an opponent is nearly out."),
    "keeps_wild": gettext_noop("That saves the %(card)s for later."),
    "keeps_shield": gettext_noop("That keeps the %(card)s as a shield."),
    "sheds_cards": gettext_noop("That sheds %(count)s cards at once."),
    "keeps_set": gettext_noop("That keeps the %(card)s for a set of %(count)s."),
    "best_color": gettext_noop("That leaves %(color)s in force, the hand’s strongest colour."),
}


def reason_in_words(reason: Reason | None) -> str:
    if reason is None:
        return ""
    kind, count, card, color = reason
    match kind:
        case "smaller_hand":
            wording = ngettext(
                "That brings a hand of only %(count)s card.",
                "That brings a hand of only %(count)s cards.",
                count,
            )
        case "attacks":
            wording = ngettext(
                "That attacks a player with %(count)s card left.",
                "That attacks a player with %(count)s cards left.",
                count,
            )
        case "skips":
            wording = ngettext(
                "That skips a player with %(count)s card left.",
                "That skips a player with %(count)s cards left.",
                count,
            )
        case "drew_on" if count == 1:
            wording = _("The next player drew on %(color)s.")
        case "drew_on":
            wording = _("The next player drew on %(color)s %(count)s times.")
        case _:
            wording = _(_REASONS[kind])
    return wording % {"count": count, "card": card and card_name(card), "color": color and color_name(color)}


def hint_reason(view: View, hint: Event) -> str:
    return reason_in_words(reason_for(view, as_choice(hint))) if view.seat == view.turn else ""


def remark_in_words(remark: Remark | Limits, names: Sequence[str] = ()) -> str:
    if isinstance(remark, Limits):
        return _limits_in_words(remark)
    if remark.better is None:
        told = _("Last was not called here.")
    else:
        told = _("The choice here was to %(made)s. Hard would %(better)s.") % {
            "made": _move(remark.view, remark.made, names),
            "better": _move(remark.view, remark.better, names),
        }
    cost = ""
    if remark.cost is not None and remark.cost >= coach.NOTICEABLE:
        cost = _("Cost to the chance of winning: about %(points)s.") % {"points": _cost(remark, remark.cost)}
    return _sentences(told, reason_in_words(remark.reason), cost)


def _cost(remark: Remark, cost: float) -> str:
    """The same figure that "Try again" gives for the better move."""
    made = coach.chance_if_known(remark.view, remark.made) or 0
    return _gap(made + cost, made)


def draw_moment(moment: Moment, names: Sequence[str], address: str, tried: int | None) -> SafeString:
    view = moment.view
    moves = [as_move(view, choice) for choice in _choices(moment)]
    context = _position(view, moves, names) | {
        "told": [remark_in_words(remark, names) for remark in moment.remarks] or [_praise(moment, names)],
        "address": address,
        "tried": tried,
        "verdict": _verdict(moment, moves[tried], names)
        if tried is not None and tried < len(moves)
        else None,
    }
    return render_to_string("rainbow/moment.html", context)


def draw_position(position: Position, names: Sequence[str], tried: int | None) -> SafeString:
    view = position.view
    context = _position(view, [as_move(view, choice) for choice in position.choices], names) | {
        "tried": tried,
        "is_right": tried in position.accepted,
        "picked": "" if tried is None else _move(view, as_move(view, position.choices[tried]), names),
        "earlier": narration.in_words(view.history[:-LATELY], names, view.seat),
        "lately": narration.in_words(view.history[-LATELY:], names, view.seat),
        "answer": _move(view, position.answer, names),
        "made": _move(view, position.made, names),
        "reason": reason_in_words(position.reason),
        "cost": _points(position.cost),
    }
    return render_to_string("rainbow/practice.html", context)


def _position(view: View, moves: list[Event], names: Sequence[str]) -> dict[str, Any]:
    return {
        "view": view,
        "color": color_name(view.color),
        "others": [
            {
                "name": names[seat],
                "count": view.counts[seat],
                "partner": seat == view.partner,
                "points": view.scores[seat],
            }
            for seat in _in_order_of_play(view)
        ],
        "own_points": view.scores[view.seat or 0],
        "moves": [{"cards": move.get("cards", ()), "words": _move(view, move, names)} for move in moves],
    }


def _choices(moment: Moment) -> list[Choice]:
    """Out of turn there is only the jump itself, this time with its call."""
    return every_choice(moment.view) or [as_choice(moment.made)]


def _verdict(moment: Moment, move: Event, names: Sequence[str]) -> dict[str, Any]:
    view, made = moment.view, moment.made
    choice, before = as_choice(move), as_choice(made)
    new, old = coach.chance_if_known(view, move), coach.chance_if_known(view, made)
    in_turn, unchanged = view.seat == view.turn, coach.is_same(choice, before)
    tone = ""
    if unchanged and move.get("last") == made.get("last"):
        headline, new = _("That is the move that was made."), old
    elif new is None or old is None:
        headline = _("The coach cannot put a figure on this move.")
    elif abs(new - old) < coach.NOTICEABLE:
        headline = _("About as good as the move that was made.")
    elif new > old:
        headline, tone = _("Better, by about %(points)s.") % {"points": _gap(new, old)}, "better"
    else:
        headline, tone = _("Worse, by about %(points)s.") % {"points": _gap(old, new)}, "worse"
    is_hards = in_turn and coach.is_same(choice, coach.hards_choice(view))
    reason = reason_for(view, choice, before) if (is_hards or tone == "better") and not unchanged else None
    compared = ((_("This try"), move, new), (_("In the game"), made, old))
    return {
        "tone": tone,
        "headline": headline,
        "why": _sentences(_("Hard would do this too.") if is_hards else "", reason_in_words(reason)),
        "bars": [
            {"label": label, "words": _move(view, each, names), "percent": round(100 * chance)}
            for label, each, chance in compared
            if chance is not None
        ],
    }


def _praise(moment: Moment, names: Sequence[str]) -> str:
    told = _("It was right to %(made)s: about %(points)s better than the other moves, on average.") % {
        "made": _move(moment.view, moment.made, names),
        "points": _points(moment.stake),
    }
    return _sentences(told, reason_in_words(moment.reason))


def _limits_in_words(limits: Limits) -> str:
    rules = _(", ").join(_(OPTIONAL_RULES[key].name) for key in limits.rules)
    return _sentences(
        rules and _("The coach cannot judge the chance of winning under %(rules)s.") % {"rules": rules},
        _("The coach cannot judge the chance of winning at a table of %(seats)s.") % {"seats": limits.seats}
        if limits.seats
        else "",
        _("The coach does not judge whether to catch or jump in.") if limits.out_of_turn else "",
    )


def _move(view: View, move: Event, names: Sequence[str]) -> str:
    """Without names, players are known by their hands."""
    names = names or [
        ngettext("the player with %(count)s card", "the player with %(count)s cards", count)
        % {"count": count}
        for count in view.counts
    ]
    return move_in_words(move, view.pending, names)


def _in_order_of_play(view: View) -> list[int]:
    assert view.seat is not None
    return [(view.seat + steps * view.direction) % len(view.counts) for steps in range(1, len(view.counts))]


def _gap(high: float, low: float) -> str:
    """As the bars show them."""
    return _points(round(high, 2) - round(low, 2))


def _points(chance: float) -> str:
    count = round(100 * chance)
    return ngettext("%(count)s percentage point", "%(count)s percentage points", count) % {"count": count}


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
