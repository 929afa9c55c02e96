from games.admin import matches, names, players, reports, rooms

__all__ = ["matches", "names", "players", "reports", "rooms"]
