"""Each catalogue has every message, with the same placeholders, and has been compiled."""

import ast
import re
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

import pytest

from mjcalc import in_language
from mjcalc.scoring.patterns import PATTERNS
from tests.tools.catalogues import (
    CODES,
    PACKAGE,
    compiled,
    is_translated,
    po_file,
    read_catalogue,
    source_messages,
)

UPDATE = "Run python -m tests.tools.catalogues"


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else text


def ids(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    return read_catalogue(request.param)


def test_it_has_the_messages_of_the_source(catalogue):
    assert ids(catalogue) ^ ids(source_messages()) == set(), UPDATE


def test_every_message_is_translated(catalogue):
    assert [message.id for message in catalogue if message.id and not is_translated(message)] == []


def test_every_translation_has_the_placeholders_of_its_english(catalogue):
    def differs(message):
        # A form of a plural may say its number in words.
        optional = {"count"} if message.pluralizable else set()
        english = placeholders(forms(message.id)[-1]) - optional
        return any(placeholders(form) - optional != english for form in forms(message.string))

    assert [message.id for message in catalogue if message.id and differs(message)] == []


def test_every_translation_keeps_the_rule_keys_and_options_of_its_english(catalogue):
    def typed(text):
        return set(re.findall(r"--[a-z-]*[a-z]|[a-z]+(?:_[a-z]+)+", re.sub(r"{\w+}", "", text)))

    def differs(message):  # A rule's value, such as `any_win`, is itself translated.
        english = forms(message.id)[-1]
        return " " in english and typed(english) != typed(forms(message.string)[-1])

    assert [message.id for message in catalogue if message.id and differs(message)] == []


def test_a_pattern_has_one_chinese_name():
    with in_language("zh"):
        assert [p.name for p in PATTERNS.values()] == [p.chinese for p in PATTERNS.values()]


def test_the_compiled_file_is_up_to_date(catalogue):
    def messages(data):  # Editors also compile it, to other bytes.
        return GNUTranslations(BytesIO(data))._catalog | {"": ""}

    on_disk = po_file(str(catalogue.locale)).with_suffix(".mo").read_bytes()
    assert messages(on_disk) == messages(compiled(catalogue)), UPDATE


def test_it_says_how_it_was_translated(catalogue):
    header = " ".join(catalogue.header_comment.replace("#", "").split())
    assert "model-translated" in header and "not been checked by a native speaker" in header


def translating_calls(node):
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in MESSAGE_ARGUMENTS:
            yield call


MESSAGE_ARGUMENTS = {"tr": slice(0, 1), "tr_plural": slice(0, 2), "tr_context": slice(1, 2)}


def mistakes_in(tree):
    """Yield each call that would fail, be missed by the extractor, or run only once."""
    in_functions = {
        call
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        for statement in (node.body if isinstance(node.body, list) else [node.body])
        for call in translating_calls(statement)
    }
    f_strings = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    in_f_strings = {call for node in f_strings for call in translating_calls(node)}
    for call in translating_calls(tree):
        messages = call.args[MESSAGE_ARGUMENTS[call.func.id]]
        given = {keyword.arg for keyword in call.keywords}
        if call not in in_functions or any(isinstance(each, ast.JoinedStr) for each in messages):
            yield call
        elif all(isinstance(each, ast.Constant) for each in messages):
            wanted = set().union(*(placeholders(each.value) for each in messages))
            wanted -= {"count"} if call.func.id == "tr_plural" else set()
            if call in in_f_strings or (None not in given and wanted != given):
                yield call


def test_each_call_fills_its_placeholders_and_can_be_extracted():
    found = [
        f"{file.relative_to(PACKAGE)}:{call.lineno}"
        for file in PACKAGE.rglob("*.py")
        for call in mistakes_in(ast.parse(file.read_text("utf-8")))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        "TITLE = tr('Draw')",
        "lambda: tr('{name} wins')",
        "lambda name: tr(f'{name} wins')",
        "lambda: f'{tr(\"Draw\")}.'",
    ],
)
def test_a_mistaken_call_is_found(source):
    assert len(list(mistakes_in(ast.parse(source)))) == 1
