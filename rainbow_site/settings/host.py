"""What the host has chosen."""

from rainbow_site.environment import read_environment

HOST = read_environment()
