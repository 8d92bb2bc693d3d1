"""Turning a sentence into each entry that it could be, such as cash, a bill or new seats."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.match import requests as r
from mjcalc.talk.reading import Meaning, Reading, build_request, entry_to_replace
from mjcalc.talk.sentences.clause_matching import ClauseMatch, Clauses
from mjcalc.talk.sentences.wins_and_payments import (
    ASIDES,
    CORRECTING,
    WINS_AND_PAYMENTS,
    has_clear_roles,
    win_or_payment_fields,
)
from mjcalc.talk.sentences.word_lookup import Sentence
from mjcalc.talk.vocabulary import Fields

_Meanings: TypeAlias = Iterator[tuple[str, Meaning]]  # Each with what to call it in a question.
_CASH: Fields = {"is_cash": True}
_DEBT: Fields = {"is_debt": True}
_SHARED: Fields = {"is_shared": True}
_AMOUNTS: dict[str, Fields] = {
    "amount=amount|number dollars?": {},
    "dollars amount=number": {},
    "amount=number cents": {"in_cents": True},
}
_SUM = "amount=amount|number dollars?"
_EARLIER = ("for_hand", "instead_of", "number", "same_tile")
_SEATS_HAVE_MOVED = N_("Use names for an earlier hand, because the seats may have moved since.")

_MONEY = Clauses(
    {
        **ASIDES,
        **_AMOUNTS,
        "payer=name pay|give|send cash? to? payee=name": _CASH,
        f"payer=name pay|give|send cash? {_SUM} cash? to payee=name": _CASH,
        "payer=name send with payee=name": _CASH,
        "payer=name cash to? payee=name": _CASH,
        "payee=name receive|take from payer=name": _CASH,
        f"payee=name receive|take {_SUM} cash? from payer=name": _CASH,
        "payer=name owe to? payee=name": _DEBT,
        f"payer=name owe {_SUM} to payee=name": _DEBT,
        "payee=name lend to? payer=name": _DEBT,
        f"payee=name lend {_SUM} to payer=name": _DEBT,
        "payer=name borrow from payee=name": _DEBT,
        f"payer=name borrow {_SUM} from payee=name": _DEBT,
        "payer=name from|and payee=name borrow": _DEBT,
        "cash": {"says_cash": True},
        "for note=text|food": {},
        "note=food": {},
    }
)
_EXPENSE = Clauses(
    {
        **ASIDES,
        **_AMOUNTS,
        "payer=name pay|buy": {},
        "payer=name !pay|buy": {"guess": True},
        "by payer=name": {},
        "pay|buy by payer=name": {},
        "note=food and? food? and? food?": _SHARED,
        "for note=food and? food? and? food?": _SHARED,
        "for note=text": {},
        "buy note=text": {},
        "for": {},
        "share": _SHARED,
        "everyone": _SHARED,
        "among everyone": _SHARED,
        "among|by ways=small_number ways?": _SHARED,
        "share everyone? ways=small_number ways?": _SHARED,
        "for|everyone ways=small_number ways?": _SHARED,
        "ways=small_number ways": _SHARED,
        "among among=name comma|and? among=name comma|and? among=name? comma|and? among=name?": (
            _SHARED
        ),
        "share with among=name comma|and? among=name? comma|and? among=name?": (
            _SHARED | {"with_payer": True}
        ),
    }
)
_NEW = "joining=text|name"
_SEATS = Clauses(
    {
        "comma|and|seat": {},
        "out=name leave": {},
        f"{_NEW} join": {},
        f"{_NEW} join? replace for|from? out=name": {},
        f"{_NEW} join|swap? for out=name": {},
        f"{_NEW} join? take out=name seat": {},
        f"{_NEW} join? take seat": {},
        f"{_NEW} join out=name seat": {},
        f"{_NEW} join? replace": {},
        f"out=name replace by|with {_NEW}": {},
        f"replace out=name by|with {_NEW}": {},
        f"swap out=name to|with {_NEW}": {},
        f"out=name swap to|with? {_NEW}": {"guess": True},
        f"out=name leave comma? swap {_NEW}": {},
        "joining=text swap with? out=name": {},
        "one=name and|win|comma? other=name swap": {"swapped": True},
        "swap seat? one=name and|win|comma? other=name": {"swapped": True},
        "one=name swap seat? other=name": {"swapped": True},
    }
)
_ENDINGS = Clauses(
    {
        **ASIDES,
        **CORRECTING,
        "draw": {"ending": r.DrawRequest},
        "draw comma? draw": {"ending": r.DrawRequest},
        "payment|stays": {},
        "no no_kong=payment": {},
        "redeal": {"ending": r.RedealRequest},
        "four_winds": {"four_winds": True},
        "misdeal misdeal?": {"misdeal": True},
        "misdeal comma misdeal": {"misdeal": True},
        "hand to": {},
    }
)
_UNDO = Clauses(
    {
        "comma|sorry|correct|latest|hand": {},
        "no comma": {},
        "undo": {"undo": True},
        "undo number=number": {},
        "undo latest? player=name latest? win|zimo|payment": {},
    }
)
_DEAL = Clauses({"comma": {}, "dealer=name deals": {}, "dealer_is dealer=name": {}})
_RENAME = Clauses({"rename old=name to new=text": {}, "old=name rename to? new=text": {}})
_ALIAS = Clauses(
    {
        "comma": {},
        "name=text aka player=name": {},
        "player=name aka name=text": {},
        "call player=name name=text": {},
    }
)


def _win_or_payment(matched: ClauseMatch, sentence: Sentence) -> _Meanings:
    for label, fields in win_or_payment_fields(matched, sentence.names):
        yield label, build_request(dict(fields), sentence.names)


def _amount(fields: dict[str, Any]) -> str | None:
    return f"{fields['amount']}c" if "in_cents" in fields else fields.get("amount")


def _money(matched: ClauseMatch, _: Sentence) -> _Meanings:
    fields, amount = matched.fields, _amount(matched.fields)
    known = {name: fields[name] for name in fields.keys() & {"payer", "payee", "note", "for_hand"}}
    kinds = {term.kind for term in matched.terms}
    if "is_cash" in fields and (amount or "says_cash" in fields or kinds & {"send", "pay"}):
        yield tr("Cash that was handed over"), r.PaidRequest(**known, amount=amount)
    is_a_bet = "note" in fields and not kinds & {"food", "send", "cash"}  # It may not be paid yet.
    if amount and ("is_debt" in fields or ("is_cash" in fields and is_a_bet)):
        yield tr("A new debt"), r.TransferRequest(**known, amount=amount)


def _expense(matched: ClauseMatch, sentence: Sentence) -> _Meanings:
    fields, amount = matched.fields, _amount(matched.fields)
    if not (amount and fields.keys() >= {"payer", "is_shared"}):
        return
    among = fields.get("among")
    among = (fields["payer"], *among) if among and "with_payer" in fields else among
    count = len(among or sentence.names.seated)
    if int(fields.get("ways", count)) != count:
        raise UsageError(tr("Name those who share it, like: ann paid 30 for supper among ann, ben"))
    known = {name: fields[name] for name in fields.keys() & {"payer", "note", "for_hand"}}
    yield tr("A shared bill"), r.ExpenseRequest(**known, amount=amount, among=among)


def _seats(matched: ClauseMatch, sentence: Sentence) -> _Meanings:
    fields, seated = matched.fields, sentence.names.seated
    pair = [fields.get("one"), fields.get("other")]
    if "swapped" in fields:
        if len(fields) == 3 and pair[0] != pair[1] and set(pair) <= set(seated):
            players = [pair[1 - pair.index(name)] if name in pair else name for name in seated]
            yield tr("New seats"), r.SeatsRequest(players=tuple(map(str, players)))
    elif fields and (joining := fields.get("joining")) not in seated:
        is_typed_in_haste = joining and joining.islower() and joining not in sentence.names.known
        if is_typed_in_haste and not any(map(str.islower, seated)):
            joining = str(joining).title()
        yield tr("New seats"), r.SeatsRequest(out=fields.get("out"), joining=joining)


def _ending(matched: ClauseMatch, sentence: Sentence) -> _Meanings:
    fields = matched.fields
    is_redeal = fields.keys() & {"four_winds", "misdeal"}
    ending = fields.get("ending", r.RedealRequest if is_redeal else None)
    request: r.DrawRequest | r.RedealRequest
    if ending is r.DrawRequest and not is_redeal and fields.get("what", "kong") == "kong":
        request = r.DrawRequest(kong="what" in fields)
    elif ending is r.RedealRequest and "what" not in fields:
        request = r.RedealRequest(misdeal=is_redeal == {"misdeal"})
    else:
        return
    if "is_fix" not in fields:
        yield tr("A new entry"), replace(request, for_hand=fields.get("for_hand"))
    if fields.keys() & {"is_fix", "may_be_fix"}:
        number = entry_to_replace({"for_hand": "last"} | fields, sentence.names)
        yield tr("A correction"), replace(request, instead_of=number)


def _undo(matched: ClauseMatch, sentence: Sentence) -> _Meanings:
    fields, names = matched.fields, sentence.names
    if "player" in fields:
        said = fields["player"], fields.get("what", "win")
        if said != (names.latest_player, names.latest_kind) or "for_hand" in fields:
            raise UsageError(tr("That is not the latest entry. Give its number, like: undo 6"))
        yield tr("An undo"), r.UndoRequest(number=names.latest)
    elif "for_hand" in fields and "undo" in fields:
        yield tr("An undo"), r.FixRequest(for_hand=fields["for_hand"], remove=True)
    elif fields.keys() == {"number"}:
        yield tr("An undo"), r.UndoRequest(number=int(fields["number"]))
    elif fields.keys() == {"undo"}:
        yield tr("An undo"), r.UndoRequest()


def _deal(matched: ClauseMatch, _: Sentence) -> _Meanings:
    if matched.fields:
        yield tr("A new dealer"), r.DealRequest(dealer=matched.fields["dealer"])


def _rename(matched: ClauseMatch, _: Sentence) -> _Meanings:
    if matched.fields:
        yield tr("A new name"), r.RenameRequest(**matched.fields)


def _alias(matched: ClauseMatch, _: Sentence) -> _Meanings:
    if matched.fields:
        yield tr("Another name"), r.AliasRequest(**matched.fields)


_SENTENCES: list[tuple[Clauses, Callable[[ClauseMatch, Sentence], _Meanings]]] = [
    (WINS_AND_PAYMENTS, _win_or_payment),
    (_MONEY, _money),
    (_EXPENSE, _expense),
    (_SEATS, _seats),
    (_ENDINGS, _ending),
    (_UNDO, _undo),
    (_DEAL, _deal),
    (_ALIAS, _alias),
    (_RENAME, _rename),
]


def entry_readings(sentence: Sentence) -> list[Reading]:
    """Return each request that the sentence could make, or the error that stops it."""
    readings = []
    for clauses, meanings_of in _SENTENCES:
        matches = [
            each
            for each in clauses.matches(sentence)
            if clauses is not WINS_AND_PAYMENTS or has_clear_roles(each, sentence.names)
        ]
        found = [
            (matched, [*_attempt(meanings_of, matched, sentence)]) for matched in reversed(matches)
        ]
        fewest = min((matched.guesses for matched, meanings in found if meanings), default=0)
        readings += [
            Reading(meaning, _word_labels(sentence, matched, label))
            for matched, meanings in found
            if matched.guesses == fewest
            for label, meaning in meanings
        ]
    return readings


def _attempt(
    meanings_of: Callable[[ClauseMatch, Sentence], _Meanings],
    matched: ClauseMatch,
    sentence: Sentence,
) -> _Meanings:
    """Yield the meanings, or else the error that they raise."""
    has_seat = any("seat" in term.fields for term in matched.terms)
    try:
        for label, meaning in meanings_of(matched, sentence):
            is_past = any(getattr(meaning, name, None) for name in _EARLIER)
            yield label, UsageError(tr(_SEATS_HAVE_MOVED)) if has_seat and is_past else meaning
    except MjcalcError as error:
        yield "", error


def _word_labels(
    sentence: Sentence, matched: ClauseMatch, label: str
) -> tuple[tuple[str, str], ...]:
    """Return what the whole line was taken for, and then whom each word was taken for."""
    labels = [(word.text, tr("Nobody")) for word in sentence.words]
    for term in matched.terms:
        if term.kind == "name":
            labels[term.start] = sentence.text_between(term.start, term.end), term.value
    return ((sentence.text.strip(), label), *labels)
