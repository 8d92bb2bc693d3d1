"""The released answers that were wrong, and what each is now.

`CORRECTED[release][name][command]` has the new value of each field that differs, by its dotted
path, such as `lines.2.balances`. Work the values out from the rules. Every other field must stay as
it was recorded. If the answer becomes or stops being an error, only those given are checked.

A command goes by its words. Where that is not enough, put the commands before it in front, joined
by "; ". Notes that are piped to `table` go by their lines, joined in the same way.
"""


def _payments(*rows):
    return [dict(zip(("seat", "role", "amount"), row, strict=True)) for row in rows]


def _balances(*amounts):
    return dict(zip(("Ann", "Ben", "Cai", "Dev"), amounts, strict=True))


_WONDERS = "ruling rob 19m 199p 19s ESWNPG +R"
_ADDED = f"{_WONDERS} --seat S --round E --kong added --set"
_NO_BAO = {"code": 1, "answer": False, "grounds": []}

_AF0D4A9 = {
    "The fourth copy of a ponged honour is no ground for bao": {
        "ruling bao pong:E pong:S pong:R --discard S --seat W --round W": _NO_BAO,
        "ruling bao --seat S --round E pong:P pong:G pong:R --discard R": _NO_BAO,
    },
    # A kong is 2 from each of three players.
    "The liable player pays a kong for everyone": {
        "payout kong --bao N": {
            "payments": _payments(
                (None, "winner", "6"), ("N", "liable", "-6"), *[(None, "other", "0")] * 2
            )
        },
        "payout kong --seat E --bao S": {
            "payments": _payments(
                ("E", "winner", "6"),
                ("S", "liable", "-6"),
                ("W", "other", "0"),
                ("N", "other", "0"),
            )
        },
    },
    "Dropping Thirteen Wonders turns a ruling round": {
        command: {"turned_by": {"tai": {"thirteen_wonders": 0}}}
        for command in (
            "ruling priority --from E S:win W:wonders",
            "ruling priority --from W N:win S:wonders",
            "ruling priority --from W S:wonders N:wonders",
            f"{_WONDERS} --kong added",
            f"{_WONDERS} --kong added --set max_tai=20",
            f"{_ADDED} concealed_kong_face=up --set min_tai=1",
            f"{_ADDED} concealed_kong_face=up --set min_tai=2",
            f"{_ADDED} rob_concealed_kong=any_hand --set min_tai=1",
            f"{_ADDED} rob_concealed_kong=nobody --set min_tai=1",
        )
    },
    "The swap call turns round what may be thrown": {
        "ruling swap --hold NN --claim N --set allow_swap_call=yes": {
            "turned_by": {"allow_swap_call": False}
        }
    },
    # 10 and 20 cents, doubled twice, are 40 and 80.
    "10c/20 is cents on both sides": {
        "payout 3 --set stake=10c/20": {
            "total": "1.60",
            "payments.0.amount": "1.60",
            "payments.1.amount": "-0.80",
        }
    },
    "A stake in cents keeps the table's currency": {
        "payout 3 --rules files/high-cap.toml --set stake=20c/40c": {"rules.changed.currency": "S$"}
    },
    "US$ is not S$": {
        "match transfer Ann Ben US$5": {
            "code": 2,
            "error": {"code": "usage", "parameter": "amount"},
        }
    },
    "No redeal follows a kong": {
        "match collect Ann kong; match redeal": {"code": 2, "error": {"code": "impossible"}}
    },
    # It is two units of 2 from each player.
    "ckong is a concealed kong": {
        "match collect Ann ckong": {
            "code": 0,
            "entry": {"kind": "collect", "player": "Ann", "what": "concealed_kong"},
            "balances": _balances("12", "-4", "-4", "-4"),
            "hand": 1,
        }
    },
    "Three can play": {
        "match seats Ann,Ben,Cai": {
            "code": 0,
            "entry": {"kind": "seats", "players": ["Ann", "Ben", "Cai"]},
            "seats": {"E": "Ann", "S": "Ben", "W": "Cai"},
            "balances": _balances("0", "0", "0", "0"),
        }
    },
    # The half and full price of 3 tai are 8 and 16, and the deal passes.
    "3 tai stands for the tiles": {
        "match win Ben 3 tai --from Ann": {
            "code": 0,
            "entry": {"kind": "win", "player": "Ben", "shooter": "Ann", "tai": 3},
            "balances": _balances("-16", "32", "-8", "-8"),
            "hand": 2,
            "dealer": "Ben",
        }
    },
}

_8A13F09 = {
    "Two matches that started in the same second are listed in the order of play": {
        "match win Ann --tai 2 --zimo; match end; match season": {
            "files": ["match-2026-12-25.toml", "match-2026-12-25-2.toml"]
        },
    },
}

CORRECTED = {"af0d4a9": _AF0D4A9, "8a13f09": _8A13F09}
