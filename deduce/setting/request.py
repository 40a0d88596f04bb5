"""What the generator is asked for, and whether that can be had."""

from dataclasses import dataclass

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.core.technique import Lesson, Technique
from deduce.engine.lessons import BROKEN_RULE
from deduce.grading.scale import LEVELS
from deduce.puzzles import library
from deduce.setting.means import ANY_MEANS

SIDES = range(4, 21)
FIRST_TIERS = {1: 2, 2: 3, 3: 4, 4: 4, 5: ANY_MEANS}
TRIES_A_TIER = 2


@dataclass(frozen=True)
class Request:
    blank: Puzzle
    level: int | None = None
    needs: Lesson | None = None
    symmetric: bool = False

    def __post_init__(self) -> None:
        genre = catalogue.genre_of(self.blank)
        if not (genre.generates and genre.clues_for):
            why = genre.recipe.obstacle or "the genre does not say which clues fit a finished grid"
            raise InputError(f"generate cannot make {genre.title}: {why}")
        if self.blank.rows not in SIDES or self.blank.cols not in SIDES:
            raise InputError(f"generate makes grids of {SIDES[0]} to {SIDES[-1]} cells a side")
        if self.level is not None and self.level not in LEVELS:
            raise InputError(f"a level is 1 to 5, not {self.level}")
        if self.needs and self.needs not in library.lessons_of(genre.name):
            raise InputError(
                f"{self.needs.name} is not a technique of {genre.name}; `deduce learn` lists them by genre"
            )
        if self.needs is BROKEN_RULE:
            raise InputError(f"{BROKEN_RULE.name} is never a step in solving a puzzle that has a solution")

    def tier(self, tried: int) -> int:
        """The hardest techniques that a draft may call for. Gentler ones are tried first."""
        if self.needs and not isinstance(self.needs, Technique):
            return ANY_MEANS
        if not self.level:
            return max(1, self.needs.tier - 1) if self.needs else 3
        first = FIRST_TIERS[self.level]
        return min(ANY_MEANS, (min(first, self.needs.tier - 1) if self.needs else first) + tried // TRIES_A_TIER)

    def __str__(self) -> str:
        wishes = [f"at level {self.level}"] * bool(self.level) + ["with symmetric clues"] * self.symmetric
        wishes += [f"that needs {self.needs.name}"] if self.needs else []
        return " ".join((f"{self.blank.cols}x{self.blank.rows}", catalogue.genre_of(self.blank).title, *wishes))
