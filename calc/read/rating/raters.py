"""A rater whose ratings are a column of the study's table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from calc.arrays import Floats, Mask
from calc.columns import roles
from calc.columns.profile import profile
from calc.data.ratings import FAIL, PASS, Missing, Rater, Ratings, Verdicts
from calc.data.table import Column, Side, fold
from calc.data.values import values_of
from calc.data.vocabulary import BLANKS, BOOLEANS, PASSING, is_number
from calc.errors import Offer, Question, quoted
from calc.read.rating import meanings, questions
from calc.read.rating.choices import Choices, Meanings
from calc.read.rating.scales import PairHint, rate, scale_top
from calc.settings import Settings


@dataclass(eq=False)
class ColumnRater(Rater):
    """Reads its column by the vocabulary and the user's choices, and asks where they leave doubt."""

    name: str
    side: Side | None
    column: Column
    settings: Settings
    hint: PairHint = "no"
    #: The criterion that each row's rating is about.
    criteria: Column | None = None
    #: Former names that mean the judge's column, where two files had one name for theirs.
    taken: tuple[str, ...] = ()
    #: The judge and the humans that are compared. One answer may settle several of them.
    peers: Sequence["ColumnRater"] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self.turn = roles.LATER.fits(self.name) - roles.EARLIER.fits(self.name)
        self.flipped = not set(map(fold, self._names)).isdisjoint(map(fold, self.settings.flip))

    @property
    def _names(self) -> tuple[str, ...]:
        formerly = (name for name in reversed(self.column.formerly) if name not in self.taken)
        return self.name, self.column.name, *formerly

    @cached_property
    def choices(self) -> Choices:
        """What the user has said of it."""
        return Choices.of(self._names, values_of(self.column), self.settings, human=self.side == "human")

    @cached_property
    def ratings(self) -> Ratings:
        """What it said, which needs no threshold."""
        return rate(self.column, self.choices, self.hint, () if self.settings.is_of_earlier_link else BLANKS)

    @cached_property
    def verdicts(self) -> Verdicts:
        """Its ratings as pass and fail. Raises a question for unknown words, and for unsplit scores."""
        scale, choices, rows = self.ratings.scale, self.choices, values_of(self.column).counts
        known = meanings.by_vocabulary(scale)
        threshold = choices.threshold if scale.kind == "ordered" else None
        if threshold is not None:
            if not choices.is_own_threshold and _is_off_scale(threshold, self.ratings.scores):
                raise self.threshold_question("human_pass_at" if self.side == "human" else "pass_at")
            meant = known | meanings.by_threshold(scale, threshold) | choices.sorted
        else:
            if not (choices.having(PASS) or choices.having(FAIL)):
                self._ask_about_direction(known)
            meant = meanings.overruled(known, scale, rows, choices)
        meant = choices.elsewhere | meant
        unknown = [level for level in scale.levels if level not in meant]
        if scale.kind == "pair" and any(map(is_number, unknown)):
            raise questions.which_answer(self.subject(), known)
        if threshold is not None or {PASS, FAIL} <= set(meant.values()):  # then a value seen once is a slip
            unknown = [level for level in unknown if rows[level] > 1 or level in ("p", "n")]
        if unknown:
            raise questions.unknown_values(self.subject(), meant, unknown)
        turned = any(meant[level] == PASS for level in known if known[level] == FAIL)
        return self._decided(meant, threshold, pairwise=scale.kind == "pair" and not turned)

    @property
    def is_bare_boolean(self) -> bool:
        """Yes or no, under a name that does not say to what, and that the user has not looked at."""
        levels, name = set(self.ratings.scale.levels), self.column.name
        return set() < levels <= BOOLEANS and not (roles.MERIT.fits(name) or self.choices.says_which_passes)

    def subject(self, alike: Iterable["ColumnRater"] | None = None) -> questions.Subject:
        """Itself in a question, with the peers that share its values unless `alike` names others."""
        scale = self.ratings.scale
        if alike is None:
            unsettled = (peer for peer in self.peers if not peer.choices.says_which_passes)
            alike = (
                peer for peer in unsettled if peer.ratings.scale.kind == scale.kind or scale.kind != "pair"
            )
            alike = (peer for peer in alike if _mostly_shared(peer.ratings.scale.levels, scale.levels))
        scales = {peer.name: peer.ratings.scale for peer in (self, *alike)}
        return questions.Subject(self.name, scale, values_of(self.column).counts, scales)

    def threshold_question(self, setting: str) -> Question:
        """Asks for the lowest score that passes, of it and of the others on its side and scale."""
        top = scale_top(self.ratings.scale)
        panel = (peer for peer in self.peers if self in self.peers and peer.side == self.side)
        alike = [
            p.name for p in panel if p.ratings.scale.kind == "ordered" and scale_top(p.ratings.scale) == top
        ]
        is_fault = roles.FAULT.fits(self.column.name) and not self.flipped
        return questions.threshold(self.subject(), setting, alike or [self.name], is_fault=is_fault)

    def polarity_question(self, cause: str, others: Sequence["ColumnRater"] = ()) -> Question:
        """Does yes pass? `others` are bare columns of the other side, which may run either way."""
        doubted = list(
            dict.fromkeys(
                [
                    self,
                    *(
                        peer
                        for peer in self.peers
                        if peer._faults or (peer.side == self.side and peer.is_bare_boolean)
                    ),
                ]
            )
        )
        about = self.subject([*doubted, *others])
        levels = {level for scale in about.alike.values() for level in scale.levels}
        straight = {level: PASS if level in PASSING else FAIL for level in levels}
        turned = {level: 1 - code for level, code in straight.items()}
        where = quoted(list(about.alike))
        offers = [
            questions.sorting_offer(f"Yes or 1 fails, in {where}", turned, about.alike),
            questions.sorting_offer(f"Yes or 1 passes, in {where}", straight, about.alike),
        ]
        if others := [other for other in others if other not in doubted]:
            names = [peer.name for peer in doubted]
            words = f"Yes or 1 fails in {quoted(names)}, and passes in {quoted([o.name for o in others])}"
            offers.append(Offer(words, {"flip": names}))
        if self.criteria and set() < set(self._faults) < set(self.criteria.categories.values):
            words = f"Yes or 1 fails on {quoted(self._faults)}, and passes on the other criteria"
            has_merits = any(map(roles.MERIT.fits, set(self.criteria.categories.values) - set(self._faults)))
            offers.insert(0 if has_merits else 1, Offer(words, {"flip": self._faults}))
        return questions.sorting(about, cause, {}, offers, propose=True)

    def _ask_about_direction(self, known: Meanings) -> None:
        scale = self.ratings.scale
        if scale.kind == "ordered":
            raise self.threshold_question("pass_at")
        if scale.kind == "pair" and self.hint != "yes" and values_of(self.column).is_numeric:
            raise questions.which_answer(self.subject(), {})
        if self._faults and not self.settings.is_of_version_1:
            cause = f"By its name, “{self._faults[0]}” may mark failures and not passes. Which value passes?"
            raise self.polarity_question(
                cause, [p for p in self.peers if p.side != self.side and p.is_bare_boolean]
            )

    @cached_property
    def _faults(self) -> list[str]:
        """Its name, or those of its criteria, under which yes may be a fail."""
        levels = set(self.ratings.scale.levels)
        if not set() < levels <= BOOLEANS or self.choices.says_which_passes or self._flipped_rows.any():
            return []
        names = [self.column.name, *(self.criteria.categories.values if self.criteria else ())]
        if faults := list(filter(roles.FAULT.fits, names)):
            return faults
        # Under a name that the lexicon lacks, a flag that is seldom raised is as likely a fault.
        unknown = profile(self.column).criterion and not roles.MERIT.fits(self.column.name)
        rows = values_of(self.column).counts
        return (
            names[:1] if unknown and 2 * sum(rows[level] for level in levels & PASSING) < rows.total() else []
        )

    @cached_property
    def _flipped_rows(self) -> Mask:
        """The rows of the criteria that the user flipped."""
        if self.criteria is None:
            return np.zeros(len(self.column.cells), bool)
        flipped = set(map(fold, self.settings.flip))
        return np.array([fold(name) in flipped for name in self.criteria.coded.values])[
            self.criteria.coded.codes
        ]

    def _decided(self, meant: Meanings, threshold: float | None, *, pairwise: bool) -> Verdicts:
        ratings, scale = self.ratings, self.ratings.scale
        by_level = np.array([*(meant.get(level, Missing.STRAY) for level in scale.levels), 0], np.intp)
        codes = np.where(ratings.codes >= 0, by_level[np.maximum(ratings.codes, -1)], ratings.codes)
        codes = np.where((codes >= 0) & (self._flipped_rows != self.flipped), 1 - codes, codes)

        def written(wanted: int) -> tuple[str, ...]:
            listed = (
                level
                for level in meant
                if meant[level] == wanted and (threshold is None or not is_number(level))
            )
            return tuple(values_of(self.column).written[level] for level in sorted(listed))

        passing, failing = written(FAIL if self.flipped else PASS), written(PASS if self.flipped else FAIL)
        ignored = (
            *written(Missing.IGNORED),
            *(values_of(self.column).written[v] for v in self.choices.having(Missing.IGNORED)),
        )
        scores = None if threshold is None else np.where(codes >= 0, ratings.scores, np.nan)
        return Verdicts(
            (self.column.name,),
            codes,
            passing,
            failing,
            tuple(dict.fromkeys(ignored)),
            threshold,
            scores,
            pairwise,
            self.flipped,
            (self.name,),
        )


def _mostly_shared(one: Sequence[str], other: Sequence[str]) -> bool:
    return 2 * len(set(one) & set(other)) > min(len(one), len(other))


def _is_off_scale(threshold: float, scores: Floats) -> bool:
    """A threshold for scores from 0 to 1 says nothing of scores from 1 to 5, nor the other way round."""
    known = scores[~np.isnan(scores)]
    return bool(0 < threshold < 1 <= known.min(initial=1) or 0 <= known.max(initial=0) <= 1 < threshold)
