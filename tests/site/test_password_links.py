"""A lost password, with no shell and no email."""

import logging
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts import guests
from games.models import ModerationAction
from rainbow_site.logs import DiscreetFormatter
from tests.guests import PASSWORD
from tests.world import client_of, player, words_of


@pytest.fixture
def admin():
    return client_of(player(is_staff=True, is_superuser=True))


def link_for(user, admin):
    asked = {"action": "password_link", "_selected_action": user.pk}
    found = re.search(
        r"/accounts/new-password/[\w/-]+", admin.post("/admin/accounts/user/", asked, follow=True).text
    )
    return found and found[0]


def choose(link, password):
    browser = Client()
    page = browser.get(link, follow=True)
    return browser.post(
        page.request["PATH_INFO"], dict.fromkeys(["new_password1", "new_password2"], password), follow=True
    )


def test_a_link_works_once_and_signs_other_devices_out(admin, client):
    rose = player("Rose", password="the-old-one-77")
    elsewhere, link = client_of(rose), link_for(rose, admin)
    Client().get(link, follow=True)  # a chat app's preview
    assert "too common" in choose(link, "password").text
    assert "You sign in as Rose" in choose(link, PASSWORD).text
    assert "no longer works" in choose(link, "another-one-88").text
    assert client.post("/accounts/login/", {"login": "Rose", "password": PASSWORD}).status_code == 302
    assert elsewhere.get("/friends/").status_code == 302
    assert ModerationAction.objects.get().player == rose
    assert link.split("/")[-2] not in DiscreetFormatter().format(logging.makeLogRecord({"msg": link}))


def test_a_link_expires(admin, ann, clock):
    link = link_for(ann, admin)
    clock.skip(timedelta(hours=24, seconds=1))
    assert "no longer works" in choose(link, PASSWORD).text


def test_only_a_superuser_makes_one_and_only_for_an_account(admin, ann):
    moderator = player(is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    assert link_for(ann, client_of(moderator)) is None
    assert link_for(guests.create("Rose", "127.0.0.1"), admin) is None


def test_the_sign_in_page_says_whom_to_ask(client, settings):
    settings.CONTACT = "<b>the teacher</b>"
    page = client.get("/accounts/login/")
    assert "Lost your password?" in words_of(page) and "&lt;b&gt;the teacher" in page.text
