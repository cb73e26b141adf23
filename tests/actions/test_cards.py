import pytest
from support import corpus

CARD, FILE = "blight-scan", "_workflows/blight-scan.md"


def backtest(known, found, false):
    return ["backtest", CARD, "--order", "T0001", "--known", known, "--found", found, "--false", false]


def trial(accepted=100, overturned=0, tokens=1000, reported=100, subtasks=2):
    figures = ["--reported", reported, "--accepted", accepted, "--overturned", overturned]
    return ["trial", CARD, "--order", "T0002", *figures, "--tokens", tokens, "--subtasks", subtasks]


def at_tier(project, status):
    project.write(corpus("card").replace("🔵 brief", status), FILE)


def assert_gate(project, passes, tier):
    if passes:
        project.run("promote", CARD)
        assert project.entry(CARD)["tier"] == tier
    else:
        assert project.refusal("promote", CARD) == project.refusal("confirm", CARD) == "gate-closed"


@pytest.mark.parametrize(
    ("known", "found", "false", "passes"),
    [(100, 80, 20, True), (100, 79, 0, False), (100, 80, 21, False), (5, 0, 0, False)],
)
def test_a_backtest_needs_80_percent_recall_and_20_percent_false_positives(orchard, known, found, false, passes):
    orchard.run(*backtest(known, found, false))
    assert_gate(orchard, passes, "tentative")


def test_every_backtest_of_the_latest_date_must_pass_but_no_earlier_one(orchard):
    failed_long_ago = "| 1 | 回測 | T0001 | 10% | 0% | — | — | — | — | 2020-01-01 |\n\n## 降級"
    orchard.write(corpus("card").replace("\n## 降級", failed_long_ago), FILE)
    orchard.run(*backtest(10, 9, 0))
    orchard.run("promote", CARD, "--dry-run")
    orchard.run(*backtest(10, 7, 0))
    orchard.run(*backtest(10, 10, 0))
    assert_gate(orchard, False, None)


def test_a_research_card_needs_one_live_run_instead(orchard):
    orchard.write(corpus("card").replace("工具型", "工具型（研究）"), FILE)
    assert_gate(orchard, False, None)
    orchard.run(*trial())
    assert_gate(orchard, True, "tentative")


@pytest.mark.parametrize(("adoptions", "passes"), [([80, 80], True), ([80, 79], False), ([100], False)])
def test_reliable_needs_two_live_runs_with_80_percent_adoption(orchard, adoptions, passes):
    at_tier(orchard, "🟡 回測達標")
    for accepted in adoptions:
        orchard.run(*trial(accepted))
    assert_gate(orchard, passes, "reliable")


@pytest.mark.parametrize(("runs", "passes"), [(3, True), (2, False)])
def test_a_rule_needs_three_passing_runs(orchard, runs, passes):
    at_tier(orchard, "🟢 實戰可靠")
    for _ in range(runs):
        orchard.run(*trial())
    assert_gate(orchard, passes, "rule")


@pytest.mark.parametrize(
    ("runs", "demoted"),
    [
        ([trial(overturned=31)] * 2, True),
        ([trial(overturned=31), trial(overturned=30)], False),
        ([trial(overturned=31), trial(), trial(overturned=31)], False),
        ([trial(tokens=120_002)], True),
        ([trial(tokens=120_000)], False),
    ],
)
def test_a_card_goes_down_one_tier_once(orchard, runs, demoted):
    at_tier(orchard, "🟢 實戰可靠")
    for run in runs:
        orchard.run(*run)
    for _ in range(2):
        orchard.run("evolve", "--apply")
    assert orchard.entry(CARD)["tier"] == ("tentative" if demoted else "reliable")
    assert orchard.read(FILE).count("| 🟢 → 🟡 |") == orchard.read(FILE).count("🟡 回測達標 ↓") == demoted


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (backtest(5, 6, 0), "figure-exceeds"),
        (backtest(0, 0, 0), "figure-zero"),
        (backtest(5, 4, -1), "figure-range"),
        (trial(accepted=101), "figure-exceeds"),
        (trial(overturned=101), "figure-exceeds"),
        (trial(accepted=0, reported=0), "figure-zero"),
        (trial(subtasks=0), "figure-zero"),
    ],
)
def test_impossible_figures_are_refused(orchard, command, refusal):
    assert orchard.refusal(*command) == refusal


def test_a_repeated_run_and_an_unknown_order_are_pointed_out(orchard):
    (orchard.folder / "T0002-work.md").unlink()
    codes = [[outcome["code"] for outcome in orchard.json(*trial())["outcomes"]][1:] for _ in range(2)]
    assert codes == [["order-has-no-file"], ["order-has-no-file", "run-repeated"]]


def test_a_run_with_two_orders_is_recorded_for_the_first_with_a_warning(orchard):
    alone = orchard.run(*backtest(5, 5, 0), "--dry-run")
    doubled = orchard.run(*backtest(5, 5, 0), "--order", "T0002", "--dry-run")
    assert doubled.out == alone.out
    assert "only T0001 is used" in doubled.err


def test_into_with_another_target_is_ignored_with_a_warning(orchard):
    command = ["promote", CARD, "--to", "workflow", "--dry-run"]
    orchard.run(*backtest(5, 5, 0))
    alone, with_into = orchard.run(*command), orchard.run(*command, "--into", "P1")
    assert with_into.out == alone.out
    assert "--into goes only with --to global" in with_into.err
