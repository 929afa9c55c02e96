import logging

import pytest
from django.conf import settings

from rainbow_site.logs import DiscreetFormatter


@pytest.mark.parametrize(
    "line",
    [
        "connection <WebRequest at 0x7 method=GET uri=/screen/SECRET/?showing=> was killed",
        "connection <WebSocketProtocol client=['::1', 5] path=b'/ws/screen/SECRET/abc/'> was killed",
        "Internal Server Error: /r/SECRET/do/",
        "uri=/accounts/google/login/callback/?code=SECRET&state=1 was killed",
    ],
)
def test_no_line_holds_an_address_that_opens_a_door(line):
    (handler,) = settings.LOGGING["handlers"].values()
    assert settings.LOGGING["formatters"][handler["formatter"]]["class"].endswith(DiscreetFormatter.__name__)
    written = DiscreetFormatter().format(logging.makeLogRecord({"msg": "%s", "args": (line,)}))
    assert "SECRET" not in written and written[:8] == line[:8]
