from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from scripts.harness.player import CSRF_TOKEN
from scripts.harness.site import running_site
from scripts.harness.stores import own_stores

PEOPLE = 40
HEADERS = {
    "Cookie": f"rainbow_csrf={CSRF_TOKEN}",
    "X-CSRFToken": CSRF_TOKEN,
    "Content-Type": "application/x-www-form-urlencoded",
}


def test_forty_people_sign_up_at_once_and_then_sign_in_with_the_real_hasher(needs_stores):
    def post(path, form):
        with closing(HTTPConnection("127.0.0.1", site.ports[0], timeout=90)) as connection:
            connection.request("POST", path, form, HEADERS)
            return connection.getresponse().status

    with (
        own_stores() as stores,
        running_site(stores.environment) as site,
        ThreadPoolExecutor(PEOPLE) as crowd,
    ):
        for path, form in (
            ("/accounts/signup/", "username=player{}&password1=plum-kettle-41"),
            ("/accounts/login/", "login=player{}&password=plum-kettle-41"),
        ):
            statuses = crowd.map(post, [path] * PEOPLE, map(form.format, range(PEOPLE)))
            assert list(statuses) == [302] * PEOPLE
