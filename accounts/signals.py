"""Lets `games` follow changes to accounts, which cannot import it. Each is sent with `user`."""

from django.dispatch import Signal

account_closing = Signal()
nickname_changed = Signal()


# Also sent with `nickname`. A receiver that objects raises ValidationError.
nickname_wanted = Signal()
