"""A tab that has been signed out still asks for its parts, while its owner signs in from another."""

import pytest
from django.test import Client

from tests.world import PARTIAL

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("cookies", [{}, {"rainbow_csrf": "a" * 32}], ids=["cleared", "outdated"])
@pytest.mark.parametrize(("path", "status"), [("/invites/", 200), ("/nothing-here/", 404)])
def test_a_page_that_nobody_will_see_leaves_the_csrf_cookie_alone(client, cookies, path, status):
    client.cookies.load(cookies)
    unseen = client.get(path, headers=PARTIAL, follow=True)
    assert unseen.status_code == status
    assert "csrfmiddlewaretoken" in unseen.text
    assert "rainbow_csrf" not in unseen.cookies
    assert "rainbow_csrf" in client.get(path, follow=True).cookies


def test_signing_in_works_when_the_old_tabs_answer_comes_last():
    browser, old_tab = Client(enforce_csrf_checks=True), Client()
    token = browser.get("/accounts/login/").context["csrf_token"]
    old_tab.get("/invites/", headers=PARTIAL, follow=True)
    browser.cookies.update(old_tab.cookies)
    form = {"login": "Nobody", "password": "wrong", "csrfmiddlewaretoken": str(token)}
    assert "not correct" in browser.post("/accounts/login/", form).text
