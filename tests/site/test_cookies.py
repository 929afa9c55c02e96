"""Our cookies, beside another Django site's and after an upgrade from their former names."""

from django.test import Client

from accounts.cookies import session_key_in
from scripts.harness.seating import session_of


def test_another_sites_cookies_cost_a_guest_nothing(client):
    table = client.post("/play/rainbow/").url
    client.cookies.load({"sessionid": "x" * 32, "csrftoken": "y" * 32, "messages": "theirs"})
    page = client.get(table)
    assert "data-card" in page.text
    assert all(name.startswith("rainbow_") for name in page.cookies)


def test_a_browser_from_before_stays_signed_in_and_its_open_forms_work(ann):
    browser, key = Client(enforce_csrf_checks=True), session_of(ann)
    browser.cookies.load(former := {"sessionid": key, "csrftoken": "y" * 32, "django_language": "ja"})
    assert session_key_in(former) == key
    answer = browser.post("/play/rainbow/", {"csrfmiddlewaretoken": "y" * 32})
    assert ann.seats.count() == 1 and 'lang="ja"' in browser.get(answer.url).text
    browser.cookies["sessionid"] = "x" * 32
    assert browser.get("/friends/").status_code == 200


def test_signing_out_is_not_undone_by_the_former_cookie(client, ann):
    client.cookies["sessionid"] = session_of(ann)
    client.post("/accounts/logout/")
    client.cookies.pop("rainbow_session")
    assert client.get("/friends/").status_code == 302
    assert "rainbow_session" not in client.cookies
