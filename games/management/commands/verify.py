from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.stats import audit


class Command(BaseCommand):
    help = "Fold every stored game again, and compare seals, snapshots, results, ratings and leaderboards."

    def handle(self, *args: Any, **options: Any) -> None:
        games, faults = audit.verify()
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(
                f"differences: {len(faults)}, in {games} games. "
                f"`{settings.COMMAND} rebuild` mends all but logs."
            )
        self.stdout.write(f"Games checked: {games}. No differences.")
