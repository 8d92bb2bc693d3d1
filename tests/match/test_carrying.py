"""A debt never disappears or doubles when a match ends, starts again or is carried."""

import os
import pickle
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

import mjcalc
from mjcalc import Match, SeveralTablesError
from tests.command import ask, printed_commands, run
from tests.match.sheet import balances, play, refused


@pytest.fixture
def ended():
    """Ben wins 16: Dev owes 8, and Ann and Cai 4 each."""
    return play("new --players Ann,Ben,Cai,Dev", "win Ben --tai 2 --from Dev", "end")["file"]


def follow_advice(command):
    """Run a command, and then each one that it prints."""
    offered = printed_commands(run(f"match {command}").out)
    assert offered
    play(*(line.removeprefix("mjcalc match ") for line in offered))


def evening(players, file="match.toml", *, days_ago=None):
    """Return the file of an ended match in which the first player won 4 from each of the others."""
    match = Match.new(players, file=file)
    match.win(players.split(",")[0], tai=1, zimo=True)
    kept = match.end().file
    if days_ago is not None:
        day = f"2020-03-{28 - days_ago:02}"
        kept.write_text(re.sub(r'"\d{4}-\d\d-\d\d ', f'"{day} ', kept.read_text("utf-8")), "utf-8")
    return kept


def test_cash_in_a_carried_match_comes_with_the_command_that_clears_it(ended):
    play("new --again --carry")
    follow_advice(f"paid Cai Ben --file {ended}")
    assert balances() == balances(ask(f"match status --file {ended}")) == "-4 12 0 -8"


@pytest.mark.parametrize(
    ("entry", "owed"),
    [
        ("fix 1 --tai 1", "-2 8 -2 -4"),
        ("undo", "0 0 0 0"),
        ("win Ann --tai 1 --zimo", "8 12 -8 -12"),
    ],
)
def test_any_change_can_be_passed_on_and_counts_once_in_the_season(ended, entry, owed):
    play(f"draw --before 1 --file {ended}" if entry != "undo" else f"status --file {ended}")
    play("new --again --carry", "draw")
    follow_advice(f"{entry} --file {ended}")
    assert balances() == owed
    assert ask("match season")["players"]["Ben"]["winnings"] == owed.split()[1]


def test_the_note_of_a_correction_is_stored_in_english_and_shown_in_any_language(ended):
    play("new --again --carry")
    follow_advice(f"fix 1 --tai 1 --file {ended}")
    note = "Correction of the match of"
    assert note in Path("match.toml").read_text("utf-8")
    assert note in " ".join(run("match replay").out.split())
    assert "Correction" not in run("match replay --lang zh").out


def test_the_command_is_for_the_last_match_of_a_chain_and_its_names(ended):
    play("new --again --carry", "rename Cai Chai", "draw", "end", "new --again --carry")
    follow_advice(f"paid Cai Ben --file {ended}")
    assert ask("match status")["balances"] == {"Ann": "-4", "Ben": "12", "Chai": "0", "Dev": "-8"}


def test_a_match_that_was_even_when_it_was_carried_is_still_linked(ended):
    play(*(f"paid {name} Ben --file {ended}" for name in ("Ann", "Cai", "Dev")))
    play("new --again --carry")
    follow_advice(f"undo --file {ended}")
    assert balances() == "0 8 0 -8"


def test_no_command_is_offered_for_a_player_who_is_not_in_the_later_match(ended):
    play(f"paid Ann Ben --file {ended}", "new --again --carry --players Anna,Ben,Cai,Dev")
    ran = run(f"match undo --file {ended}")
    assert "Ann pays Ben 4" in ran.said and not printed_commands(ran.out)


def test_a_preview_and_the_settle_up_warn_too(ended):
    play("new --again --carry")
    preview = Match.open(ended).preview(mjcalc.PaidRequest(payer="Cai", payee="Ben"))
    assert "carried into match.toml" in preview.notes[-1]
    assert "settle up there" in ask(f"match settle --file {ended}")["notes"][0]


def test_there_is_no_warning_where_nothing_was_carried_or_no_money_moves(ended):
    play("new --again", "draw")
    assert play(f"paid Cai Ben --file {ended}")["notes"] == []
    second = play("end")["file"]
    play("new --again --carry")
    assert play(f"paid Ann Ben --file {ended}")["notes"] == []
    assert play(f"draw --file {second}")["notes"] == []
    assert play("win Ann --tai 1 --zimo")["notes"] == []


@pytest.mark.parametrize("how", ["--again", "--follow backup.toml"])
def test_a_stale_backup_is_not_carried(how):
    play("new --players Ann,Ben,Cai,Dev", "win Ben --tai 2 --from Dev")
    shutil.copy("match.toml", "backup.toml")
    os.utime(play("paid Cai Ben", "end")["file"], (0, 0))
    status = play(f"new {how} --carry")
    assert (balances(status), status["notes"]) == ("-4 12 0 -8", [])


def test_a_copy_that_went_its_own_way_is_pointed_out(ended):
    shutil.copy(ended, "backup.toml")
    play(f"paid Cai Ben --file {ended}", "paid Ann Ben --file backup.toml")
    status = play("new --again --carry")
    assert balances(status) == "-4 12 0 -8"
    assert "From entry 2 they differ" in status["notes"][0]


def test_the_latest_match_does_not_depend_on_the_files_times():
    first, _ = evening("Ann,Ben,Cai,Dev"), evening("Ben,Ann,Cai,Dev")
    os.utime(first, (4e9, 4e9))
    assert play("new --again")["dealer"] == "Ben"


def test_a_hand_added_to_a_carried_match_does_not_get_it_carried_again():
    old = evening("Ann,Ben,Cai,Dev", days_ago=7)
    play("new --again --carry", "paid Ben Ann", "draw", "end")
    old.write_text(old.read_text("utf-8").replace('recorded = "2020', 'recorded = "2999'), "utf-8")
    assert balances(play("new --again --carry")) == "8 0 -4 -4"


def test_carrying_the_same_debts_twice_gets_a_warning(ended):
    play("new --again --carry")
    assert "has not been ended" in play("new --again --carry --file b.toml")["notes"][0]
    assert "already carried" in play(f"new --follow {ended} --carry --file c.toml")["notes"][0]
    assert len(printed_commands(run(f"match paid Cai Ben --file {ended}").out)) == 2


@pytest.mark.parametrize("empty", ["--again", "--again --carry", "--players Ann,Ben,Cai,Eve"])
@pytest.mark.usefixtures("ended")
def test_a_match_with_no_hands_does_not_count_and_the_balances_survive_it(empty):
    play(f"new {empty}", "end", "new --again", "end")
    owed = play("new --again --carry")["balances"]
    assert [owed[name] for name in ("Ann", "Ben", "Cai", "Dev")] == ["-4", "16", "-4", "-8"]
    season = ask("match season")
    assert (season["matches"], len(season["unplayed"])) == (1, 3)
    assert season["players"]["Ann"]["evenings"] == 1


def test_a_season_of_only_empty_matches_is_empty():
    play("new --players Ann,Ben,Cai,Dev")
    assert "A season of 0 matches" in run("match season").said
    assert play("season --to s.csv", "season --to s.html")["players"] == {}


@pytest.mark.usefixtures("ended")
def test_cash_in_a_match_with_no_hands_is_set_against_the_debts_before_it():
    play("new --again", "paid Cai Ben 4", "end")
    assert balances(play("new --again --carry")) == "-4 12 0 -8"


@pytest.mark.usefixtures("ended")
def test_a_forgotten_carry_can_be_made_up_before_play():
    follow_advice("new --again")
    assert balances() == "-4 16 -4 -8"


def test_debts_that_were_left_behind_are_named_when_a_later_match_is_carried(ended):
    play("new --again", "win Ann --tai 1 --zimo", "end")
    ran = run("match new --again --carry")
    assert printed_commands(ran.out) == [f"mjcalc match settle --file {ended}"]
    assert balances() == "12 -4 -4 -4"


@pytest.mark.parametrize("others", ["W,X,Y,Z", "W,X,Y,Ann"])
def test_two_tables_in_one_folder_get_a_choice(others):
    ours, theirs = evening("Ann,Ben,Cai,Dev", "one.toml"), evening(others, "two.toml")
    assert "Ann, Ben, Cai and Dev played" in refused("new --again --carry", "ambiguous")
    with pytest.raises(SeveralTablesError) as caught:
        Match.new(again=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.needs == {"follow": [str(theirs), str(ours)]}
    assert error.tables == Match.last_matches()
    assert error.tables[1].balances == {"Ann": 12, "Ben": -4, "Cai": -4, "Dev": -4}
    assert Match.new("Ben,Cai,Eve", again=True).follows == ours
    status = play(f"new --follow {ours} --carry")
    assert (status["dealer"], balances(status), status["notes"]) == ("Ann", "12 -4 -4 -4", [])


def test_two_groups_on_different_days_get_a_choice():
    evening("Ann,Ben,Cai,Dev", days_ago=7)
    evening("W,X,Y,Z", days_ago=2)
    refused("new --again", "ambiguous")


def test_a_group_whose_players_change_is_one_table():
    for week, players in enumerate(["Ann,Ben,Cai,Dev", "Dev,Eve,Fay,Gus", "Gus,Hui,Ivy,Jun"]):
        evening(players, f"week{week}.toml", days_ago=21 - 7 * week)
    assert play("new --again")["dealer"] == "Gus"


def test_a_damaged_match_stops_a_carry_only_if_it_may_be_the_later_one():
    old, new = evening("Ann,Ben,Cai,Dev", days_ago=7), evening("Ben,Ann,Cai,Dev", days_ago=0)
    whole = new.read_bytes()
    new.write_bytes(whole[:-20])
    os.utime(new, (0, 0))
    assert f"repair --file {new}" in refused("new --again --carry", "file")
    new.write_bytes(whole)
    old.write_bytes(old.read_bytes()[:-20])
    assert play("new --again --carry")["dealer"] == "Ben"


def test_follow_must_name_a_match():
    Path("rules.toml").write_text("max_tai = 6")
    assert "not a match" in refused("new --follow rules.toml", "file")
    assert "no such file" in refused("new --follow missing.toml", "file")


@pytest.mark.parametrize("seed", range(5))
def test_over_many_evenings_the_last_match_has_every_debt_once(seed):
    """With backups, empty matches, changing players, and late cash that is passed on as advised."""
    chance, owed, earlier = random.Random(seed), Counter(), []
    Match.new("Ann,Ben,Cai,Dev", file="match.toml").end()
    for week in range(8):
        players = ["Ann", "Ben", *chance.sample(["Cai", "Dev", "Eve", "Fay"], 2)]
        if chance.random() < 0.3:
            Match.new(again=True, file="match.toml").end()
        match = Match.new(players, again=True, carry=True, file="match.toml")
        for _ in range(chance.randrange(3)):
            winner = chance.choice(players)
            match.win(winner, tai=1, zimo=True)
            owed.update({name: 12 if name == winner else -4 for name in players})
            shutil.copy("match.toml", f"backup{week}.toml")
        paid_in = Match.open(chance.choice([*earlier, "match.toml"]))
        for note in paid_in.paid("Ann", "Ben", 3).notes:
            for call in (call for fix in getattr(note, "fixes", ()) for call in fix.calls):
                assert dict(call.keywords) == {"file": "match.toml"}
                match.paid(*call.arguments)
        owed.update(Ann=3, Ben=-3)
        assert Counter(match.status().balances) == owed
        earlier.append(match.end().file)
