from typing import Any

from django.core.management import BaseCommand, CommandError

from games.stats import repair


class Command(BaseCommand):
    help = "Remake snapshots, results, ratings and leaderboards from the logs and the stored facts."

    def handle(self, *args: Any, **options: Any) -> None:
        games, broken = repair.rebuild()
        self.stdout.write(f"Games rebuilt: {games - len(broken)}.")
        if broken:
            raise CommandError("these logs do not fold, so their stored results stand:\n" + "\n".join(broken))
