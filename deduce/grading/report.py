"""A grade in words, and its profile of difficulty along the solve."""

from collections.abc import Iterator
from textwrap import fill

from jinja2 import Template

from deduce import catalogue
from deduce.core.wording import counted
from deduce.grading.grade import Grade, Moment

COLUMNS = 60
TIERS = range(5, 0, -1)
NARROW = 0.55

UNSOLVED = {
    "contradiction": "The puzzle has no solution, so it has no grade. `deduce check` shows why.",
    "ambiguous": "The puzzle has more than one solution, so it has no grade. `deduce check` shows where they differ.",
    "stuck": "Logic ran out before the puzzle was solved, so it has no grade.",
    "budget": "The budget ran out before the puzzle was solved, so it has no grade.",
}

PROFILE: Template = Template(
    """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 150" width="420" height="150" role="img"
 font-family="Helvetica Neue,Helvetica,Arial,sans-serif" font-size="11"><title>{{ alt }}</title>
<rect width="420" height="150" rx="6" fill="#fff"/>
{% for tier in range(1, 6) %}<path d="M46 {{ 126 - 22 * tier }}H410" stroke="#ddd"/>
<text x="8" y="{{ 130 - 22 * tier }}" fill="#555">tier {{ tier }}</text>{% endfor %}
{% for tier in tiers %}<rect x="{{ 48 + 6 * loop.index0 }}" y="{{ 126 - 22 * tier }}" width="5"
 height="{{ 22 * tier }}" fill="#35608f"/>{% endfor %}
<text x="48" y="141" fill="#555">empty grid</text><text x="408" y="141" fill="#555" text-anchor="end">solved</text>
</svg>""",
    autoescape=True,
)


def verdict(grade: Grade) -> str:
    """The level, and whether it comes from hard steps or from a long or narrow path."""
    if grade.level is None:
        return UNSOLVED[grade.status]
    path = "narrow" if grade.narrowness >= NARROW else "long"
    if grade.hardest <= 3 and grade.level >= max(3, grade.hardest):
        cause = f"No step is above tier {grade.hardest}: the difficulty is a {path} path."
    elif grade.hardest >= 4:
        hard = sum(moment.tier >= 4 for moment in grade.profile)
        cause = f"The difficulty is in hard steps: {counted(hard, 'round')} at tier 4 or above."
    else:
        choice = "few moves are open at a time" if path == "narrow" else "there is usually a choice of moves"
        cause = f"No step is above tier {grade.hardest}, and {choice}."
    borrowed = "" if grade.calibrated else ", uncalibrated"
    return f"Level {grade.level} of 5 (score {grade.score:.2f}{borrowed}). {cause}"


def report(grade: Grade) -> str:
    return "\n".join(_lines(grade)) if grade.level else fill(verdict(grade), 80)


def _lines(grade: Grade) -> Iterator[str]:
    lessons = catalogue.lessons()
    yield fill(verdict(grade), 80)
    if not grade.calibrated:
        yield "This genre has too few ratings, so it borrows the weights of the others."
    yield f"\n  Hardest step  tier {grade.hardest}"
    yield f"  Effort        {grade.effort:g}, over {counted(len(grade.profile), 'round')}"
    yield f"  Narrowness    {grade.narrowness:.2f}, where 1 means that there is never a choice of moves"
    yield "\nDifficulty along the solve"
    tiers = _tiers_along(grade.profile)
    for tier in TIERS[-grade.hardest :]:
        yield f"  tier {tier} │{''.join('█' if height >= tier else ' ' for height in tiers)}".rstrip()
    yield f"         └{'─' * COLUMNS}\n          {'empty grid':<{COLUMNS - 6}}solved"
    if grade.bottlenecks:
        yield "\nBottlenecks"
    for moment in grade.bottlenecks:
        what = f"{lessons[moment.technique].title} (tier {moment.tier}) near {moment.near}"
        yield f"  {moment.done:4.0%} done: {what}, with {counted(moment.open, 'move')} open"
    yield "\nTechniques"
    for name in sorted(grade.techniques, key=lambda name: lessons[name].tier):
        yield f"  {grade.techniques[name]:4}  {lessons[name].title} (tier {lessons[name].tier})"


def profile_svg(grade: Grade) -> str:
    alt = f"The tier of the easiest open move, from the empty grid to the solved one. The highest is {grade.hardest}."
    return PROFILE.render(tiers=_tiers_along(grade.profile), alt=alt)


def _tiers_along(profile: tuple[Moment, ...]) -> list[int]:
    """The highest tier in each slice of the solve."""
    tiers = [0] * COLUMNS
    for moment, until in zip(profile, [*(later.done for later in profile[1:]), 1], strict=False):
        first = min(int(moment.done * COLUMNS), COLUMNS - 1)
        for column in range(first, max(first + 1, int(until * COLUMNS))):
            tiers[column] = max(tiers[column], moment.tier)
    return tiers
