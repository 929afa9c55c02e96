import sys

from rainbow_site.cli import main

sys.exit(main())
