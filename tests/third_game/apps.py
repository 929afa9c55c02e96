from django.apps import AppConfig


class NimConfig(AppConfig):
    name = "tests.third_game"

    def ready(self):
        from games import catalog
        from games.present import registry
        from tests.third_game.presenter import NimPresenter
        from tests.third_game.rules import NIM

        catalog.register(NIM)
        registry.register(NimPresenter())
