"""Trains Hard's two networks by PPO against the project's own rules. Run it as `scripts/train`."""
