"""Commands and the prompt leave nothing in English, and do the same in every language."""

import re
import shutil
from pathlib import Path

import pytest

import mjcalc
from mjcalc.cli.table import pages
from mjcalc.cli.table.interactive import LinePreview
from mjcalc.cli.table.session import Session
from mjcalc.views.page import Text
from mjcalc.views.screen import Screen
from tests.command import ask, refusal, run
from tests.languages.made_up import untranslated
from tests.released.release import answer, stdin_of
from tests.released.test_answers import HERE, RECORDED, as_of_today, differences, words

WIN = "score '123m 456p 789s RR 55p +R cat' --seat S --round E --from W"
# The recording has good and bad input for the commands of that release.
STEPS = RECORDED["8a13f09"][::3]
each_recording = pytest.mark.parametrize("steps", STEPS, ids=lambda steps: words(steps[-1])[:60])


def typed_words(*texts):
    return re.findall("[A-Za-z]{2,}", " ".join(texts))


# Names in the sample files, what to type instead, and the messages of Typer and the TOML parser.
STAYS_IN_ENGLISH = re.compile(
    r"""
    Sunday[ ]at[ ]home | Friday | Competition | for[ ](supper|the[ ]seat) | [\w-]+\.toml
    | ^[ ]+(match|undo|fix)[ ].* | \d\s?(cents|dollars|chips) | (?<!\S)'[^']*' | SEAT | FILE
    | ⓜⓔⓐⓝ\s\w+ | ⓦⓞⓡⓚ:.*  # After "Did you mean" and "This would work".
    | (kong|bite|limit)(?=,|\sⓞⓡ) | [a-z]+(-[a-z]+)+  # The words for payments.
    | ^[ ]*[a-z-]+[ ][ ]  # The id of a lesson or a preset, in a list.
    | (Missing|No[ ]such)[ ](option|command)
    """,
    re.VERBOSE | re.MULTILINE,
)


def left_in(ran, *typed):
    return untranslated(STAYS_IN_ENGLISH.sub(" ", ran.out + ran.err), *typed)


@each_recording
def test_a_command_leaves_nothing_in_english(made_up, steps):
    shutil.copytree(HERE / "files", "files")
    typed = [word for step in steps for word in typed_words(words(step))]
    for step in map(as_of_today, steps):
        with stdin_of(step.get("stdin", "")):
            ran = run("", *step["args"])
        if "--batch" not in step["args"]:  # It always prints JSON.
            assert left_in(ran, *typed) == [], ran.out + ran.err


def without_names(value):
    """Return JSON without the names and sentences that are for showing."""
    if isinstance(value, dict):
        shown = {"action", "situation", "best_hand", "files", *(["name"] if "id" in value else [])}
        return {key: without_names(each) for key, each in value.items() if key not in shown}
    return list(map(without_names, value)) if isinstance(value, list) else value


def played(steps, folder, monkeypatch):
    """Return the JSON answers, and the files that they leave, without any time or random id."""
    shutil.copytree(HERE / "files", folder / "files")
    monkeypatch.chdir(folder)
    answers = [without_names(answer(as_of_today(step))) for step in steps]
    varying = re.compile(r"^(id|started|recorded|carried_from) = .*", re.MULTILINE)
    files = {file.name: varying.sub("", file.read_text("utf-8")) for file in folder.glob("*.toml")}
    return answers, files


@each_recording
def test_json_and_files_are_the_same_in_every_language(made_up, steps, tmp_path, monkeypatch):
    answers, files = played(steps, tmp_path / "xx", monkeypatch)
    monkeypatch.delenv("MJCALC_LANG")
    english_answers, english_files = played(steps, tmp_path / "en", monkeypatch)
    assert differences(english_answers, answers) == []
    assert files == english_files


@pytest.mark.parametrize(
    "line",
    [
        "hint '123m 456p 789s RR 5p 19s' --seat S --round E",
        "hint '123m 456p 79s RR 55p E' --offered R --from W --seat S --round E",
        "waits '123m 456p 789s R 5p ES'",
        "payout --patterns 'ban se, pong pong, 2 animals' --zimo",
        "payout --patterns 'ping hu, cat'",
        "ruling dead-hand long --for kong",
        "ruling late-claim --next-player racked",
        "ruling late-payment --when hand-ended",
        "ruling take-back",
        "ruling exposed",
        "ruling late-bonus",
        "ruling misdeal",
        "rules try usual shooter --hands 4",
        "play --hands 1 --seed 7 --auto",
        "learn --all",
    ],
)
def test_a_newer_command_leaves_nothing_in_english(made_up, line):
    ran = run(line)
    assert ran.code < 2 or "ping hu, cat" in line
    assert left_in(ran, *typed_words(line)) == [], ran.out + ran.err


def test_no_lesson_leaves_anything_in_english(made_up):
    shown = {topic: run("learn", topic).out for topic in mjcalc.learn().ids}
    assert {
        topic: left
        for topic, text in shown.items()
        if (left := untranslated(STAYS_IN_ENGLISH.sub(" ", text)))
    } == {}


PROMPT_LINES = (
    *(
        "",
        "# supper",
        "ben",
        "ben 3",
        "ben 3 cai",
        "ben 3 zm bao cai",
        "ben ban se cai",
        "ben 9 cai",
    ),
    *("ben 123m 45", "ben 123m 456p 789s RRR 55p cai", "ben 123m 456m 345p 789s 55s cai"),
    *("ann yao", "ann yao last hand", "ann gang ben", "dev zha hu", "draw", "eve for ben"),
    *("ben paid ann 5", "ann paid 30 supper", "undo", "fix 1 --tai 4", "hand 1 should be 4"),
    *("ann bao ben zimo 5", "boon 3 cai", "ben 3 cia", "ben 3 cai maybe", "settle", "rules 20/40"),
)


@pytest.mark.parametrize("line", PROMPT_LINES)
def test_a_preview_leaves_nothing_in_english(started, made_up, line):
    ask("match win Cai --tai 2 --zimo")
    session = Session(None, None, [], as_json=False)
    with mjcalc.in_language("xx"):
        page = [*pages.standings(session.match.status()), *LinePreview(session).page(line)]
        text = Screen(200).render(page)
    assert untranslated(STAYS_IN_ENGLISH.sub(" ", text), *typed_words(line)) == [], text


def test_the_made_up_language_shows_english_that_is_left(made_up):
    assert untranslated(run("score --help").out)


@pytest.mark.parametrize(
    ("lang", "headline", "reason"),
    [("zh", "南家靠西家放炮胡牌", "红中"), ("ta", "வெற்றி", "சிவப்பு டிராகன்")],
)
def test_each_way_to_choose_a_language(monkeypatch, lang, headline, reason):
    shown = run(WIN, "--lang", lang).out
    assert headline in shown.splitlines()[0] and reason in shown
    assert run(f"--lang {lang} {WIN}").out == shown
    english = run(WIN).out
    assert english.startswith("South wins")
    monkeypatch.setenv("MJCALC_LANG", f"{lang}_SG.UTF-8")
    assert run(WIN).out == shown
    assert run(WIN, "--lang", "en").out == english


def test_an_unknown_language_lists_the_known_ones(monkeypatch):
    known = "The languages are en (English), zh (中文) and ta (தமிழ்)."
    assert known in refusal(WIN, "--lang", "ms")
    monkeypatch.setenv("MJCALC_LANG", "ms")
    assert known in refusal(WIN)
    assert run(WIN, "--lang", "en").code == 0


def test_a_reason_that_was_stored_in_english_is_shown_in_the_readers_language(started):
    ask("match win Ben '123m 456p 789s RR 55p +R cat' --from Cai --lang ta")
    assert "the cat" in Path("match.toml").read_text("utf-8")
    assert "猫" in run("match replay 1 --lang zh").out


def test_a_stored_reason_with_no_translation_is_shown_as_it_is(started):
    ask("match win Ben '123m 456p 789s RR 55p +R cat' --from Cai")
    file = Path("match.toml")
    file.write_text(file.read_text("utf-8").replace("the cat", "an {old} reason"), "utf-8")
    with mjcalc.in_language("zh"):
        (hand,) = mjcalc.Match.open().replay().hands
        reasons = [row.why for row in hand.entries[0].step.entry.patterns]
    assert "an {old} reason" in reasons


def test_a_tamil_line_fits_a_terminal_that_gives_each_vowel_sign_a_column():
    wins = "வெல்கிறார்"  # Ten characters, of which two are dots above a letter.
    with mjcalc.in_language("ta"):
        assert Screen(width=17).render([Text(f"{wins} {wins}")]) == f"{wins} {wins}\n"
        assert Screen(width=16).render([Text(f"{wins} {wins}")]) == f"{wins}\n{wins}\n"


def test_figures_come_before_tamil_in_a_table():
    rows = [line for line in run(WIN, "--lang", "ta").out.splitlines() if "மொத்தம்" in line]
    assert rows and all(re.match(r" +[0-9]", row) for row in rows)


@pytest.mark.parametrize("name", ["evening.html", "evening.csv"])
def test_an_export_replaces_one_in_another_language(started, name):
    for lang in ("ta", "zh", "en"):
        ask(f"match export --to {name} --lang {lang}")
        assert name.endswith("csv") or f'<html lang="{lang}">' in Path(name).read_text("utf-8")
