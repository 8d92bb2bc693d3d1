"""A call as a command line that bash, zsh, fish and PowerShell all read the same way.

The command spells its advice with this, and a lesson's JSON gives its examples so.
"""

import re

from mjcalc.common.fixes import Call

_COMMANDS = {"new_rules": "rules new", "season": "match season"}
_OPTIONS = {"shooter": "--from", "changes": "--set", "claimed_for": "--for"}
_TAKE_WORDS = ("score", "waits", "hint", "ruling.rob", "ruling.bao", "ruling.four_winds")
_PATHS = ("file", "rules", "to")

_BARE = re.compile(r"[\w+./:][\w+./:=@-]*")
_QUOTES = "'‘’‚‛"  # To PowerShell, each of these ends single quotes.
_PIECE = re.compile(rf"((?:\\?[{_QUOTES}])+)|(?:(?!\\?[{_QUOTES}]).)+", re.DOTALL)
_LIVE_IN_DOUBLE_QUOTES = re.compile(r"""[$`"“”„!]|\\$""")


def option_for(parameter: str) -> str:
    return _OPTIONS.get(parameter) or "--" + parameter.replace("_", "-")


def shell_word(text: str) -> str:
    """Backslashes that are doubled or last have no spelling that fish shares with the others."""
    if _BARE.fullmatch(text):
        return text
    if not set(text) & set(_QUOTES):
        return f"'{text}'"
    if not _LIVE_IN_DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    # PowerShell joins quoted pieces into one word only after a bare start.
    bare = 1 if _BARE.fullmatch(text[0]) else 0
    pieces = _PIECE.finditer(text, bare)
    return text[:bare] + "".join(
        f'"{piece[0]}"' if piece[1] else f"'{piece[0]}'" for piece in pieces
    )


def _is_in_pieces(text: str) -> bool:
    return bool(set(text) & set(_QUOTES) and _LIVE_IN_DOUBLE_QUOTES.search(text))


def _value(parameter: str, value: object) -> str:
    """A word that needs a bare start gets one: ./ for a path, and for a name its wide form."""
    text = str(value)
    if _is_in_pieces(text) and not _BARE.fullmatch(text[0]):
        if parameter in _PATHS:
            return shell_word(f"./{text}")
        if "!" <= text[0] <= "~":
            wide = chr(ord(text[0]) + 0xFEE0)
            return wide + shell_word(f"x{text[1:]}").removeprefix("x")
    return shell_word(text)


def option_words(parameter: str, value: object) -> list[str]:
    option = option_for(parameter)
    if value is True:
        return [option]
    values = value if isinstance(value, list | tuple) else [value]
    return [word for each in values for word in (option, _value(parameter, each))]


def command_words(asked: Call) -> list[str]:
    """Quoted, and without the program's name."""
    name = _COMMANDS.get(asked.action) or asked.action.lower().replace(".", " ").replace("_", "-")
    texts = list(map(str, asked.arguments))
    if asked.action in _TAKE_WORDS:
        texts = " ".join(texts).split()
    arguments = [_value("", text) for text in texts]
    options = [word for keyword in asked.keywords for word in option_words(*keyword)]
    if any(text.startswith("-") for text in texts):
        return [*name.split(), *options, "--", *arguments]
    return [*name.split(), *arguments, *options]


def command_line(asked: Call) -> str:
    return " ".join(["mjcalc", *command_words(asked)])
