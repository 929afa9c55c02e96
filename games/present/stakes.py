"""What a player stands to lose by a hint, or by leaving."""

from django.utils.translation import gettext as _

from games.models import Board, Mode
from games.present.scene import Scene


def has_taken_hint(scene: Scene) -> bool:
    return scene.me is not None and scene.me.hint_at_prompt >= 0


def cost_of_leaving(scene: Scene) -> str:
    """Empty for someone who has no game to leave."""
    if scene.me is None or scene.me.removed or scene.waiting is None:
        return ""
    if scene.mode == Mode.LESSON:
        return _("The guide ends here. You can start it again at any time.")
    if scene.mode == Mode.DAILY:
        return _("The game ends with no score, and there is no second attempt.")
    if scene.mode == Mode.RANDOM:
        return _(
            "A CPU takes your seat. Unless you come back before the end, you finish last, and it is rated."
        )
    if scene.mode == Mode.ROOM:
        return _(
            "You leave the room, and a CPU plays your seat. "
            "Unless you come back before the end, you get no win and no points."
        )
    if scene.board == Board.STREAK:
        return _("The game ends and counts as a loss, which ends your winning streak.")
    return _("The game ends and counts as a loss.")
