"""The guided game: two minutes in which every move is known."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.kind import PAUSE_SECONDS, SYSTEM_DICE, Kind, Parts, nothing, register
from games.kinds.cpu.views import play
from games.kinds.lesson.views import LESSON

register(
    Kind(
        slug=LESSON,
        name=gettext_lazy("Guided game"),
        with_others=False,
        awaits_arrival=False,
        has_results=False,
        rated=False,
        names_level=False,
        board=nothing,
        gives_hints=nothing,
        script=lambda game: game.lesson,
        dice=lambda table: SYSTEM_DICE,
        rest=lambda table: PAUSE_SECONDS,
        secrecy=nothing,
        on_end=nothing,
        cost_of_leaving=lambda board: _("The guide ends here. You can start it again at any time."),
        cost_of_dismissing=nothing,
        rematch_label=gettext_lazy("Play a real game"),
        rematch=lambda request, table: play(request, table.slug),
        parts=Parts(urls="games.kinds.lesson.urls", templates="kinds/lesson"),
    )
)
