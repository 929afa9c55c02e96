"""Each game's presenter, by its slug."""

from games.catalog import chosen_as
from games.present.multimatch.party import PartyPresenter
from games.present.multimatch.presenter import MultiMatchPresenter
from games.present.presenter import Presenter
from games.present.rainbow.presenter import RainbowPresenter

PRESENTERS: dict[str, Presenter] = {}


def register(presenter: Presenter) -> None:
    PRESENTERS[presenter.slug] = presenter


def offered() -> dict[str, Presenter]:
    """Those that are chosen by name."""
    return {slug: presenter for slug, presenter in PRESENTERS.items() if chosen_as(slug) == slug}


register(RainbowPresenter())
register(MultiMatchPresenter())


register(PartyPresenter())
