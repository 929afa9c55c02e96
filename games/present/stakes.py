"""What a player stands to lose by a hint, or by leaving."""

from django.utils.translation import gettext as _

from games.present.scene import Scene


def has_taken_hint(scene: Scene) -> bool:
    return scene.me is not None and scene.me.hint_at_prompt >= 0


def cost_of_leaving(scene: Scene) -> str:
    """Empty for someone who has no game to leave."""
    if scene.me is None or scene.me.removed or scene.waiting is None or scene.kind is None:
        return ""
    if not scene.has_cpus:
        return _("You leave the room. Unless you come back before the end, you get no win and no points.")
    return scene.kind.cost_of_leaving(scene.board)
