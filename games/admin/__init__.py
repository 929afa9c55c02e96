from games.admin import matches, players, reports, rooms

__all__ = ["matches", "players", "reports", "rooms"]
