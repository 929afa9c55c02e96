"""Django's settings. Hosts change them through the environment: see docs/settings.md."""

from rainbow_site.settings.security import *  # noqa: F403
from rainbow_site.settings.sign_in import *  # noqa: F403
from rainbow_site.settings.site import *  # noqa: F403
from rainbow_site.settings.stores import *  # noqa: F403
