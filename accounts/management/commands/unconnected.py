from typing import Any

from django.core.management import BaseCommand
from django.db.models import F

from accounts import google


class Command(BaseCommand):
    help = "List the accounts that have not connected Google, the most recently seen first."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        users = google.unconnected().order_by(F("seen_at").desc(nulls_last=True), "pk")
        for user in users:
            seen = f"last seen {user.seen_at:%Y-%m-%d}" if user.seen_at else "never seen"
            self.stdout.write(f"{user.username}\t{user.nickname}\t{seen}" + ("\tstaff" * user.is_staff))
        self.stdout.write(f"Not connected to Google: {len(users)}")
