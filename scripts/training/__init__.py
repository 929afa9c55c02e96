"""Trains the networks of Hard and of the coach. Run it as `scripts/train`."""
