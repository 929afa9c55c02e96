from gettext import GNUTranslations
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError

from accounts import nicknames
from games.present import words
from scripts import translations
from tests.world import act, client_of, send, table_of, words_of


@pytest.mark.parametrize("language", translations.languages())
def test_every_message_is_translated_with_its_placeholders_and_compiled(language):
    def messages(data):
        return GNUTranslations(BytesIO(data))._catalog | {"": ""}

    catalog = translations.current_catalog(language)
    assert len(catalog) > 400
    assert translations.owed(catalog) == []
    stored = translations.po_file(language).with_suffix(".mo").read_bytes()
    assert messages(stored) == messages(translations.compiled(catalog))


@pytest.mark.parametrize(
    ("asked", "word"),
    [
        ("ja-JP", "ランダムマッチ"),
        *((f"es{at}", "Partida al azar") for at in ("", "-ES", "-MX", "-AR", "-419", "-GQ")),
    ],
)
def test_the_language_comes_from_the_browser_and_can_be_switched(client, asked, word):
    assert word in client.get("/", headers={"Accept-Language": f"{asked},en;q=0.5"}).text
    client.post("/language/", {"language": "en"})
    assert "Random Match" in client.get("/", headers={"Accept-Language": asked}).text


def test_a_new_language_is_one_line_and_gets_a_catalogue_to_fill_in(client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("pt-br", "Português")]
    assert "Português" in client.get("/").text
    assert translations.po_file(translations.languages()[-1]).parts[-3] == "pt_BR"
    assert "Your turn (missing)" in translations.owed(translations.current_catalog("pt-br"))


def test_refusals_are_translated(ann, bob):
    client = client_of(bob)
    client.post("/language/", {"language": "ja"})
    assert (
        send(client, table_of(ann, bob, hands=["r1", "b1"]), do="draw").text == "あなたの番ではありません。"
    )


def test_a_verb_agrees_with_whoever_reads_it(ann, bob):
    match = table_of(ann, bob, hands=["r1", "b1 b2"], options={"rounds": 2})
    act(ann, match, "play", cards=["r1"])
    own, other = (
        words_of(client_of(user).get(match.get_absolute_url(), headers={"Accept-Language": "es"}))
        for user in (ann, bob)
    )
    assert "Tú jugaste 1 rojo." in own and "Tú ganaste la ronda 1" in own
    assert f"{ann} jugó 1 rojo." in other and f"{ann} ganó la ronda 1" in other
    assert words.sentence("%(name)s [won|win]", name="[a|b]") == "[a|b] won"


@pytest.mark.parametrize("name", ["Invitado", "anónimo", "Tú", "ゲスト"])
def test_the_sites_own_words_are_no_names_in_any_language(name):
    with pytest.raises(ValidationError):
        nicknames.clean(name)


def test_a_wrong_or_doubtful_translation_is_listed_and_never_reaches_a_page():
    catalog = translations.current_catalog("es")
    catalog["Pass to %(name)s"].string = "Le toca a %(nombre)s"
    catalog["Your turn"].flags.add("fuzzy")
    assert len(translations.owed(catalog)) == 2
    shown = GNUTranslations(BytesIO(translations.compiled(catalog))).gettext
    assert [shown(text) for text in ("Pass to %(name)s", "Your turn", "Draw")] == [
        "Pass to %(name)s",
        "Your turn",
        "Robar",
    ]
