"""Each game's presenter, by its slug."""

from games.present.multimatch.presenter import MultiMatchPresenter
from games.present.presenter import Presenter
from games.present.rainbow.presenter import RainbowPresenter

PRESENTERS: dict[str, Presenter] = {}


def register(presenter: Presenter) -> None:
    PRESENTERS[presenter.slug] = presenter


register(RainbowPresenter())
register(MultiMatchPresenter())
