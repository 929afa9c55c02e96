"""Runs people's own bots for `rainbow arena` and `rainbow advise`. The site never imports this."""
