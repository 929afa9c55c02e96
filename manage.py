#!/usr/bin/env python
import sys

from rainbow_site.cli.management import manage

if __name__ == "__main__":
    manage(sys.argv)
