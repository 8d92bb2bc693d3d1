"""Repairs a damaged match file."""

from pathlib import Path

from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.results.repair import Repair
from mjcalc.storage.files import (
    NOT_UNICODE,
    decoded_despite_damage,
    has_another_encoding,
    name_of,
)
from mjcalc.storage.match_file import DamagedMatchError, NewerMatchError
from mjcalc.storage.match_file.reader import decode_match_file, parse_match
from mjcalc.storage.match_file.recovery import Recovery, recover
from mjcalc.storage.match_file.store import MatchFile
from mjcalc.storage.toml_text import NewerFormatError


def repair(path: Path, *, yes: bool) -> Repair:
    """Return what can be read from the file. With `yes`, replace a damaged file with that."""
    store = MatchFile(path)
    if not yes:
        data = store.data()
        result = Repair(path, _recover(path, data))
        if has_another_encoding(data):
            result.notes += (
                join_sentences(tr("The file may only be in the wrong encoding."), tr(NOT_UNICODE)),
            )
        return result
    with store.locked():
        data = store.data()
        recovery = _recover(path, data)
        if not recovery.damage:
            return Repair(path, recovery)
        repaired = decoded_despite_damage(data).with_text(recovery.text) if recovery.state else None
        return Repair(path, recovery, store.replace_damaged(data, repaired))


def _recover(path: Path, data: bytes) -> Recovery:
    try:
        text = decode_match_file(data, path).text
        return Recovery(parse_match(text, path), text, [], [], {})
    except DamagedMatchError:
        pass
    try:
        return recover(decoded_despite_damage(data).text)
    except NewerFormatError as error:
        raise NewerMatchError(
            f"{name_of(path)}: {error.headline}", details=[tr("The file has been left as it is.")]
        ) from None
