import pytest
from django.core.exceptions import ValidationError

from accounts import nicknames
from accounts.models import User
from tests.world import client_of, player

PASSWORD = "plum-kettle-41"
ALIKE = [
    ("Alice", "AIice"),
    ("alice", "AIice"),
    ("Alice", "A1ice"),
    ("Alice", "AL\u0406CE"),
    ("Mary", "m\u0430ry"),
    ("Bob", "B0B"),
    ("カナ", "力ナ"),
    ("علي", "علی"),
]
DISTINCT = "Ali All Lil Ian Lan Ila Lia José Jose Νίκος Иван さくら サクラ 민준"
DISTINCT += " राम रमा प्रिया สมชาย น้ำ محمد أحمد שרה"


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def rename(user, nickname):
    return client_of(user).post("/accounts/settings/", {"nickname": nickname}, follow=True).text


@pytest.mark.parametrize(("first", "second"), [*ALIKE, *(pair[::-1] for pair in ALIKE)])
def test_a_look_alike_is_refused_whoever_came_first(client, first, second):
    player(first)
    assert nicknames.look_alike(first, second)
    assert "That name is taken" in sign_up(client, second).text
    assert "That name is taken" in rename(player(), second)


@pytest.mark.parametrize(
    "name",
    [
        "\u0421PU",
        "C\u0420U 2",
        "CPU l",
        "CPU 10",
        "Pip (CPU)",
        "Pip（cpu ）",
        "Y0u",
        "\u0301",
        "´",
        "^",
        "ˇ",
        "\u200d\u0301",
    ],
)
def test_the_sites_own_names_and_bare_accents_are_refused(ann, name):
    assert "errorlist" in rename(ann, name)


def test_real_names_in_any_script_sign_up_and_in():
    for name in [*DISTINCT.split(), "علی\u200cرضا"]:
        assert sign_up(client_of(None), name).status_code == 302, name
    for name in ("น้ำ", "प्रिया"):
        assert (
            client_of(None).post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302
        )


@pytest.mark.parametrize("name", ["AIice", "\u0421PU"])
def test_a_stored_look_alike_stays_valid(client, name):
    alice = player("Alice")
    stored = User.objects.create_user(name, password=PASSWORD, nickname=name)
    assert client.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302
    assert "is saved" in rename(stored, name)
    assert "is saved" in rename(alice, "Alice")


def test_a_rename_says_which_name_signs_in(client):
    ann = player("Ann", password=PASSWORD)
    assert "still sign in" not in rename(ann, "ANN")
    assert rename(ann, "Robin").count("You still sign in as Ann.") == 2
    errors = [
        client.post("/accounts/login/", {"login": name, "password": PASSWORD}).context["form"].errors
        for name in ("Robin", "Nobody")
    ]
    assert errors[0] == errors[1]
    assert "the name that you signed up with" in str(errors[0])


def test_a_player_with_no_password_is_told_of_no_username(ann):
    assert "still sign in" not in rename(ann, "Robin")


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize("name", ["Ann 🩷", "🩷", "🫩", f"Isla {SCOTLAND}", "🐦‍⬛"])
def test_newer_emoji_are_names(name):
    assert nicknames.clean(name) == name


def test_newer_emoji_tell_names_apart_and_hide_no_text():
    assert not nicknames.look_alike("🩷", "🩵") and not nicknames.look_alike(SCOTLAND, WALES)
    for hidden in ("Ann\U000e0067", "🏴\U000e0068\U000e0069\U000e007f"):
        with pytest.raises(ValidationError, match="invisible"):
            nicknames.clean(hidden)
