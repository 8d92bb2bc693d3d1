"""Random things that a table might say, as calls of a `Match`."""

from typing import NamedTuple

PLAYERS = ("Ann", "Ben", "Cai", "Dev", "Eve", "阿明")
# Their tai rests on the seat and the round. Some win in only one of them.
HANDS = (
    "345m 678p 222s 44p EE +E",
    "345m 678p WWW 44p EE +E cat 2f",
    "345m 678p SSS 44p NN +N cat 3f",
    "chi:345m 678p SSS 44p EE +E rat",
    "345m 678p 222s 44p SS +S cat",
    "345m 678p 222s 44p WW +W 1f 2f 3f",
    "345m 678p 222s 44p RR +R 2j 4j",
    "345m 678p 222s 44p XX +S cat",
    "3X5m 678p 44p pong:WWX 22s +X 1f",
    "123789m 456p 45s SS +6s",
    "123m 456p 789s 22p 45s +6s",
)
CHANGES = (
    {"max_tai": 3},
    {"max_tai": 6},
    {"min_tai": 2},
    {"min_tai": 0},
    {"shooter_pays": True},
    {"stake": "$1/$2"},
    {"dealer_after_draw": "passes"},
    {"four_winds_redeal": False},
    {"tai.seat_flower": 2},
    {"fei": 2, "tai.fei_held": 1},
    {"bao_on_zi_mo": False},
    {"min_tai_on_discard": 3},
    {"instant.fed_kong": "feeder_double"},
    {"instant.added_kong": 3},
    {"rounds": 1, "chips": 5},
    {"extra_tai": {"Odd. Name = 1": 1}, "extra_pay": {"bet": "0.30"}},
    {"extra_pay": {"bet": 1}, "prices": {"ping_hu": [9, 18]}},
    {"extra_pay": {"bet": 0}, "prices": {"ping_hu": []}},
)
PRESETS = ("ten-twenty", "one-two", "three-six-shooter")
_COLLECTED = ("kong", "added-kong", "concealed-kong", "bite", "flower-pair", "bonus-set")


class Said(NamedTuple):
    method: str
    keywords: dict

    def typed(self, match, **more):
        return getattr(match, self.method)(**self.keywords, **more)

    def renamed(self, old, new):
        def named(value):
            if isinstance(value, list):
                return list(map(named, value))
            return new if value == old else value

        return Said(self.method, {key: named(value) for key, value in self.keywords.items()})


def something(random, seated, everyone):
    one, other = random.sample(seated, 2)
    way = random.choice([{"shooter": other}, {"zimo": True}, {"zimo": True, "bao": other}])
    what = random.choice(_COLLECTED)
    role = {"kong": "shooter", "flower-pair": "of"}.get(what)
    fed = random.choice([{}, {role: other}]) if role else {}
    way |= random.choice([*[{}] * 6, {"extra": ["bet"]}, {"extra": ["Odd. Name = 1"]}])
    between = {"payer": one, "payee": other, "amount": f"{random.randint(1, 999)}c"}
    players = random.sample(everyone, random.choice([3, 4, 4]))
    weighted = [
        (8, Said("win", {"player": one, "hand": random.choice(HANDS), **way})),
        (3, Said("win", {"player": one, "tai": random.randint(1, 6), **way})),
        (3, Said("collect", {"player": one, "what": what, **fed})),
        (2, Said("draw", {"kong": random.random() < 0.3})),
        (1, Said("redeal", {})),
        (1, Said("false_win", {"player": one})),
        (1, Said("transfer", between)),
        (1, Said("paid", between)),
        (2, Said("rules", {"changes": random.choice(CHANGES)})),
        (1, Said("rules", {"rules": random.choice(PRESETS)})),
        (2, Said("seats", {"players": players, "newcomer": players})),
        (3, Said("deal", random.choice([{"dealer": one}, {"round": random.choice("ESWN")}]))),
    ]
    weights, choices = zip(*weighted, strict=True)
    return random.choices(choices, weights)[0]


def amendment(random, said, seated):
    """One thing to name in a `fix`, and what should have been said in the first place."""
    keywords, name = said.keywords, random.choice(seated)
    choices = [{role: name} for role in ("player", "payer", "dealer", "of") if role in keywords]
    if said.method == "win":
        choices += [{"tai": random.randint(1, 6)}, {"hand": random.choice(HANDS)}]
        choices += [{"shooter": name}, {"zimo": True}, {"extra": ["bet"]}]
    if "amount" in keywords:
        choices.append({"amount": f"{random.randint(1, 999)}c"})
    if said.method == "draw":
        choices.append({"kong": not keywords["kong"]})
    if not choices:
        return None
    named = random.choice(choices)
    displaced = {"tai": "hand", "hand": "tai", "zimo": "shooter", "shooter": "zimo"}.get(*named)
    kept = {key: value for key, value in keywords.items() if key != displaced}
    if "of" in keywords and name in (keywords["player"], keywords["of"]):
        return None  # One's own pair is stored as nobody else's.
    return named, Said(said.method, kept | named)
