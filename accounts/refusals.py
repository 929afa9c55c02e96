class Refused(Exception):
    """A request that changes nothing. Its text is the reason, already in the asker's language."""

    status = 409


class TooFast(Refused):
    status = 429
