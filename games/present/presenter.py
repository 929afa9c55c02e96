"""A game's face: one object that reads its moves, draws it and supplies its forms."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from django import template
from django.utils.translation import gettext as _

from games.present import words
from games.present.awards import Award, Feats
from games.present.drawing import Drawing
from games.present.move_fields import MoveFields
from games.present.scene import Scene
from games.present.setup import RoomForm, SetupForm
from games.rules.protocol import Event

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Presenter(ABC):
    """A game also has the templates SLUG/tile.html, for the home page, and SLUG/rules.html."""

    slug: str
    name: "StrOrPromise"
    cpu_form: type[SetupForm] = SetupForm
    shared_form: type[SetupForm] | None = None  # if people can play it on one device
    room_form: type[RoomForm] = RoomForm
    has_hidden_hands = False  # which a replay can turn face up
    shortcuts: "Sequence[tuple[Sequence[str], StrOrPromise]]" = ()
    scripts: Sequence[str] = ()  # modules for its live table
    library = template.Library()  # tags and filters, for every template
    awards: Mapping[str, Award] = {}  # the most telling first

    @property
    def stylesheets(self) -> list[str]:
        return [f"css/{self.slug}.css"]

    @abstractmethod
    def draw(self, scene: Scene) -> Drawing: ...

    def read_move(self, fields: MoveFields, view: Callable[[], Any]) -> Event:
        """The rules check it. `view` gives what the mover can see."""
        return {"type": fields.text("do")} | fields.others()

    def news_for(self, scene: Scene, seat: int) -> Sequence[str]:
        """What everyone has seen happen since this seat's last turn, a line each."""
        return ()

    def feats(self, states: Iterable[Any]) -> Feats:
        """What each seat did towards `awards`, from every state of a finished game."""
        return Feats()

    def describe_options(self, options: Mapping[str, Any]) -> list[str]:
        """A few words on each."""
        return []

    def describe_free_seat(self, level: str) -> str:
        return _("Free seat, or a CPU (%(level)s)") % {"level": words.LEVELS[level]}

    def describe_remark(self, remark: Any) -> str:
        """One of its coach's."""
        return str(remark)

    def draw_moment(self, moment: Any, names: Sequence[str], address: str, tried: int | None) -> str:
        """One of its reviewer's. `address` lacks only the number of a move, which returns as `tried`."""
        return str(moment)

    def draw_position(self, position: Any, names: Sequence[str], tried: int | None) -> str:
        """One to practise, with a button named `move` for each of its choices."""
        return str(position)
