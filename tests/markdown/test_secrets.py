"""What counts as a secret, and what masking leaves of a text."""

import pytest

from ct_tui.markdown.secrets import secret_in, without_secrets

BODY = "q7Lm2Zr9Xc4Vb8Nk1Hs6Td3Fg5Jw0PyA4eU8"
KEY = "ghp_" + BODY
BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----"
END = "-----END RSA " + "PRIVATE KEY-----"


@pytest.mark.parametrize(
    "password",
    [
        "%21plum77",
        "$loeGin4!",
        "pe/ar99",
        "p@ss/w0rd",
        "a@b@c9",
        "1234567",
        "77#quince",
        "<plum77",
        "yourPlum7",
        "梅子好吃嗎",
    ],
)
@pytest.mark.parametrize("host", ["db", "db.internal:5432/trees?owner=ann@example.org", "[::1]/trees"])
def test_a_password_is_masked_whole(password, host):
    text = "Use `mysql://shed:" + f"{password}@{host}` there."
    assert secret_in(text) == "password"
    assert without_secrets(text) == f"Use `mysql://shed:••••@{host}` there."
    assert secret_in(without_secrets(text)) is None


@pytest.mark.parametrize(
    "rest",
    [
        *(f"shed:{word}@db/trees" for word in ("shed", "${PW}", '"$PW"', "%PW%", "{{pw}}", "your-password", "$dbPass")),
        "shed:$TOKEN@code.example/tool.git@v2",
        "git@code.example:team/tool@v2",
        "localhost:5173/@vite/client",
        "localhost:${PORT}/@vite/client",
        "localhost:8080?to=ann@example.org",
        "localhost:8080，再寄給ann@example.org",
        "localhost:8080\\n@ann",
        "[::1]:8080/@ann",
        "node:22-slim@sha256:0a1b",
    ],
)
def test_an_address_without_a_password(rest):
    assert secret_in("https://" + rest) is None


@pytest.mark.parametrize("before", ["token%3D", "first\\n", "用"])
def test_a_key_straight_after_an_escape(before):
    assert without_secrets(before + KEY) == before + "ghp_••••"


def test_a_word_inside_a_key_makes_it_no_placeholder():
    assert secret_in(KEY[:20] + "fake" + KEY[24:]) == "github"


def test_a_key_with_invisible_characters_is_masked_whole():
    assert without_secrets(f"\u200ba {KEY[:2]}\u200b{KEY[2:9]}\u200b{KEY[9:]} b") == "\u200ba gh\u200bp_•••• b"


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "masked"),
    [
        ([BEGIN, f"  {BODY}", END + " stays"], ["-----BEGIN ••••", "  ••••", "•••• stays"]),
        (["```", BEGIN, BODY, "```", "goes"], ["```", "-----BEGIN ••••", "••••", "```", "••••"]),
    ],
)
def test_a_private_key_runs_to_its_last_line_or_the_end(lines, masked, eol):
    assert without_secrets(eol.join(lines)) == eol.join(masked)
