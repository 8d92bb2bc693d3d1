"""Score Singapore mahjong hands under a table's house rules, settle disputes, and keep a match.

The names in `__all__` are the whole public interface. Submodules are free to change.
"""

# Defined here because importing `typing` is slow, and would delay the command's Ctrl-C handler.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from mjcalc import ruling as ruling
    from mjcalc.api.batch import BatchLine as BatchLine, score_batch as score_batch
    from mjcalc.api.hint import hint as hint
    from mjcalc.api.language import in_language as in_language
    from mjcalc.api.learn import learn as learn, quiz as quiz
    from mjcalc.api.match import Match as Match
    from mjcalc.api.rules import (
        RulesSource as RulesSource,
        check_rules as check_rules,
        diff_rules as diff_rules,
        find_rules as find_rules,
        load_rules as load_rules,
        new_rules as new_rules,
        presets as presets,
    )
    from mjcalc.api.score import payout as payout, score as score, winning_tiles as winning_tiles
    from mjcalc.api.season import season as season
    from mjcalc.api.simulation import play as play, try_rules as try_rules
    from mjcalc.api.waits import waits as waits
    from mjcalc.common.errors import (
        AddParameter as AddParameter,
        AmbiguousError as AmbiguousError,
        Call as Call,
        FileError as FileError,
        Fix as Fix,
        ImpossibleError as ImpossibleError,
        MjcalcError as MjcalcError,
        NotationError as NotationError,
        Note as Note,
        OmitParameter as OmitParameter,
        RulesError as RulesError,
        RunCalls as RunCalls,
        TextSpan as TextSpan,
        UsageError as UsageError,
    )
    from mjcalc.game.explained_advice import Advice as Advice
    from mjcalc.match.requests import (
        AliasRequest as AliasRequest,
        CollectRequest as CollectRequest,
        DealRequest as DealRequest,
        DrawRequest as DrawRequest,
        EntryOptions as EntryOptions,
        EntryPlacement as EntryPlacement,
        ExpenseRequest as ExpenseRequest,
        FalseWinRequest as FalseWinRequest,
        FixRequest as FixRequest,
        FixValues as FixValues,
        HandNumber as HandNumber,
        PaidRequest as PaidRequest,
        PlacedRequest as PlacedRequest,
        RedealRequest as RedealRequest,
        RenameRequest as RenameRequest,
        Request as Request,
        RulesRequest as RulesRequest,
        SeatsRequest as SeatsRequest,
        TransferRequest as TransferRequest,
        UndoRequest as UndoRequest,
        WinRequest as WinRequest,
    )
    from mjcalc.match.season import BestHand as BestHand, Standing as Standing
    from mjcalc.match.settle import Repayment as Repayment
    from mjcalc.payments.bill import Payment as Payment
    from mjcalc.payments.chart import ChartRow as ChartRow
    from mjcalc.payments.scored import ScoredPattern as ScoredPattern
    from mjcalc.referee.hint import Discard as Discard
    from mjcalc.referee.near_misses import NearMiss as NearMiss
    from mjcalc.results.hint import Hint as Hint
    from mjcalc.results.lesson import (
        Contents as Contents,
        Example as Example,
        Lesson as Lesson,
        Question as Question,
        QuizResult as QuizResult,
    )
    from mjcalc.results.match import (
        EntryResult as EntryResult,
        HandEndedError as HandEndedError,
        LaterChange as LaterChange,
        MatchChangedError as MatchChangedError,
        MatchEntry as MatchEntry,
        SeveralWinnersError as SeveralWinnersError,
        Status as Status,
        UnconfirmedError as UnconfirmedError,
    )
    from mjcalc.results.repair import LeftOutEntry as LeftOutEntry, Repair as Repair
    from mjcalc.results.result import Json as Json, Result as Result
    from mjcalc.results.review import (
        EndedMatch as EndedMatch,
        Exported as Exported,
        LastMatch as LastMatch,
        Replay as Replay,
        Settlement as Settlement,
        SeveralTablesError as SeveralTablesError,
    )
    from mjcalc.results.rules import (
        Presets as Presets,
        Rules as Rules,
        RulesCheck as RulesCheck,
        RulesDiff as RulesDiff,
        RulesFile as RulesFile,
    )
    from mjcalc.results.ruling import Ruling as Ruling
    from mjcalc.results.score import (
        Explanation as Explanation,
        OtherTable as OtherTable,
        Payout as Payout,
        PriceChart as PriceChart,
        Score as Score,
    )
    from mjcalc.results.season import Season as Season
    from mjcalc.results.simulation import (
        Estimate as Estimate,
        RulesTrial as RulesTrial,
        TriedTable as TriedTable,
    )
    from mjcalc.results.table import Answer as Answer
    from mjcalc.results.waits import Wait as Wait, Waits as Waits
    from mjcalc.scoring.scorer import Reason as Reason
    from mjcalc.settings.changes import Changes as Changes
    from mjcalc.storage.match_file import (
        DamagedMatchError as DamagedMatchError,
        NewerMatchError as NewerMatchError,
    )
    from mjcalc.storage.match_file.recovery import Damage as Damage
    from mjcalc.tiles.seating import Seat as Seat
    from mjcalc.tiles.tile import Tile as Tile

    Add = AddParameter
    Correction = FixValues
    Earned = ScoredPattern
    Ended = EndedMatch
    Later = LaterChange
    Mark = QuizResult
    Miss = NearMiss
    Omit = OmitParameter
    Place = TextSpan
    Placing = EntryPlacement
    Record = MatchEntry
    Recorded = EntryResult
    Run = RunCalls

__version__ = "1.1.0"

# Each name is imported on first use, so that a command loads only the modules that it needs.
_NAMES_IN = {
    "api.batch": "BatchLine score_batch",
    "api.hint": "hint",
    "api.language": "in_language",
    "api.learn": "learn quiz",
    "api.match": "Match",
    "api.rules": "RulesSource check_rules diff_rules find_rules load_rules new_rules presets",
    "api.score": "payout score winning_tiles",
    "api.season": "season",
    "api.simulation": "play try_rules",
    "api.waits": "waits",
    "common.errors": (
        "AddParameter AmbiguousError Call FileError Fix ImpossibleError MjcalcError NotationError "
        "Note OmitParameter RulesError RunCalls TextSpan UsageError"
    ),
    "game.explained_advice": "Advice",
    "match.requests": (
        "CollectRequest DealRequest DrawRequest EntryPlacement FalseWinRequest FixRequest "
        "FixValues HandNumber PaidRequest PlacedRequest RedealRequest RenameRequest Request "
        "RulesRequest SeatsRequest TransferRequest UndoRequest WinRequest "
        "AliasRequest EntryOptions ExpenseRequest"
    ),
    "match.season": "BestHand Standing",
    "match.settle": "Repayment",
    "payments.bill": "Payment",
    "payments.chart": "ChartRow",
    "payments.scored": "ScoredPattern",
    "referee.hint": "Discard",
    "referee.near_misses": "NearMiss",
    "results.hint": "Hint",
    "results.lesson": "Contents Example Lesson Question QuizResult",
    "results.match": (
        "EntryResult HandEndedError LaterChange MatchChangedError MatchEntry Status "
        "SeveralWinnersError "
        "UnconfirmedError"
    ),
    "results.repair": "LeftOutEntry Repair",
    "results.result": "Json Result",
    "results.review": "EndedMatch Exported LastMatch Replay Settlement SeveralTablesError",
    "results.rules": "Presets Rules RulesCheck RulesDiff RulesFile",
    "results.ruling": "Ruling",
    "results.score": "Explanation OtherTable Payout PriceChart Score",
    "results.season": "Season",
    "results.simulation": "Estimate RulesTrial TriedTable",
    "results.table": "Answer",
    "results.waits": "Wait Waits",
    "scoring.scorer": "Reason",
    "settings.changes": "Changes",
    "storage.match_file": "DamagedMatchError NewerMatchError",
    "storage.match_file.recovery": "Damage",
    "tiles.seating": "Seat",
    "tiles.tile": "Tile",
}
_HOMES = {name: module for module, names in _NAMES_IN.items() for name in names.split()}

# The names that earlier releases exported, for classes that have since been renamed.
_RENAMED = {
    "Add": "AddParameter",
    "Correction": "FixValues",
    "Earned": "ScoredPattern",
    "Ended": "EndedMatch",
    "Later": "LaterChange",
    "Mark": "QuizResult",
    "Miss": "NearMiss",
    "Omit": "OmitParameter",
    "Place": "TextSpan",
    "Placing": "EntryPlacement",
    "Record": "MatchEntry",
    "Recorded": "EntryResult",
    "Run": "RunCalls",
}

if not TYPE_CHECKING:  # A type checker reads the imports above, and so catches a mistyped name.
    __all__ = sorted([*_HOMES, *_RENAMED, "ruling"])

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "ruling":
            return import_module("mjcalc.ruling")
        if name in _RENAMED:
            return __getattr__(_RENAMED[name])
        if name not in _HOMES:
            raise AttributeError(f"module 'mjcalc' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"mjcalc.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
