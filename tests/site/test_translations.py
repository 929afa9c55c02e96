from gettext import GNUTranslations
from io import BytesIO

from scripts import translations
from tests.world import client_of, send, table_of


def test_every_message_is_translated_with_its_placeholders():
    catalog = translations.current_catalog()
    assert len(catalog) > 400
    assert translations.missing(catalog) == []
    assert list(catalog.check()) == []


def test_the_compiled_catalogue_is_current():
    def messages(data):
        return GNUTranslations(BytesIO(data))._catalog | {"": ""}

    assert messages(translations.MO.read_bytes()) == messages(
        translations.compiled(translations.current_catalog())
    )


def test_the_language_comes_from_the_browser_and_can_be_switched(client):
    assert "ランダムマッチ" in client.get("/", headers={"Accept-Language": "ja-JP"}).text
    client.post("/language/", {"language": "en"})
    assert "Random Match" in client.get("/", headers={"Accept-Language": "ja-JP"}).text


def test_refusals_are_translated(ann, bob):
    client = client_of(bob)
    client.post("/language/", {"language": "ja"})
    assert (
        send(client, table_of(ann, bob, hands=["r1", "b1"]), do="draw").text == "あなたの番ではありません。"
    )
