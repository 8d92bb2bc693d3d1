"""The rules board, on which a table agrees its house rules."""

from collections.abc import Iterator

import mjcalc
from mjcalc import MjcalcError
from mjcalc.api.questionnaire import Questionnaire
from mjcalc.common.language import N_, tr
from mjcalc.settings.keys import INSTANT_PRICE_KEYS
from mjcalc.settings.questionnaire import BoardQuestion
from mjcalc.web.dialogue import YES, Button, Dialogue, NeedsAnswer

_ANY_RULE = "any"  # In place of a key, for a change that is written as in a rules file.
# The questions that add something of the table's own, or take any line of a rules file.
_OPEN_QUESTIONS = {
    "extra_tai": (
        N_("A pattern of your own"),
        N_("Give it a name, and say how many tai it earns."),
    ),
    "extra_pay": (
        N_("A side payment of your own"),
        N_("Give it a name, and say what each player pays."),
    ),
    _ANY_RULE: (N_("Anything else"), N_("Any line from a rules file can go here.")),
}

_PART_TITLES = {
    "main": N_("The main rules"),
    "finer": N_("Finer points"),
    "rarer": N_("Rarer rules"),
    "pattern": N_("Tai for each pattern"),
    "instant": N_("Bites and kongs"),
}


def agree_rules(
    ask: Dialogue, board: Questionnaire, *, starts_a_match: bool = False
) -> Questionnaire:
    """Return the board once everyone agrees. Its answers are in the address, one to a line."""
    lines = ask.answers.get("said", "").splitlines()
    for line in lines:
        _apply_answer(board, line)
    key, answer, problem = ask.answers.pop("rule", None), ask.answers.pop("answer", None), ""
    own_name = ask.answers.pop("own_name", "").strip()
    if key and answer is not None:
        is_own = key in _OPEN_QUESTIONS and key != _ANY_RULE
        line = f"{_ANY_RULE}={key}.{own_name}={answer}" if is_own else f"{key}={answer}"
        line = " ".join(line.split())
        try:
            _apply_answer(board, line)
        except MjcalcError as error:
            problem = error.message
        else:
            ask.answers["said"], key = "\n".join([*lines, line]), None
    if key and (asked := _question(board, key)):
        values = {"asked": asked, "typed": answer or "", "own_name": own_name, "problem": problem}
        raise NeedsAnswer("ask/rule.html", asked.title, **values)
    if ask.answer("agreed"):
        ask.add_to_trail("agreed", tr("The rules"), "规")
        return board
    ask.answers.pop("agreed", None)
    part = next((part for part in _PART_TITLES if part == ask.answers.get("part")), "main")
    raise NeedsAnswer(
        "ask/board.html",
        tr(_PART_TITLES[part]),
        board=board,
        board_parts=[
            Button(ask.url(part=p), tr(title), chosen=p == part)
            for p, title in _PART_TITLES.items()
        ],
        questions=list(_questions(board, part)),
        done=ask.url(agreed=YES),
        starts_a_match=starts_a_match,
    )


def _apply_answer(board: Questionnaire, line: str) -> None:
    key, _, answer = line.partition("=")
    if key == _ANY_RULE:
        board.change(answer)
    else:
        board.answer(key, answer)


def _question(board: Questionnaire, key: str) -> BoardQuestion | None:
    if key in _OPEN_QUESTIONS:
        title, meaning = _OPEN_QUESTIONS[key]
        return BoardQuestion(key, tr(title), tr(meaning), "", ())
    return board.question(key)


def _questions(board: Questionnaire, part: str) -> Iterator[BoardQuestion]:
    if part in ("pattern", "instant"):
        pages = mjcalc.learn(rules=board.rules).topics
        keys = [f"tai.{page.id}" if page.kind == "pattern" else page.id for page in pages]
        start = "tai." if part == "pattern" else "instant."
        yield from filter(None, (board.question(key) for key in keys if key.startswith(start)))
        if part == "instant":
            yield from filter(None, map(board.question, INSTANT_PRICE_KEYS))
    elif part == "rarer":
        yield from board.questions("rarer")
        yield from filter(None, (_question(board, key) for key in _OPEN_QUESTIONS))
    else:
        yield from board.questions("finer" if part == "finer" else "main")
