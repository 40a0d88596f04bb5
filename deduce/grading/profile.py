"""The difficulty along a solve, drawn for the terminal and for a page."""

from collections.abc import Iterator, Sequence

from jinja2 import Template

from deduce.grading.grade import FEW, Moment

COLUMNS = 60
NARROW, WIDE = f"at most {FEW} moves open", "more"

FIGURE: Template = Template(
    """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 168" width="420" height="168" role="img"
 font-family="Helvetica Neue,Helvetica,Arial,sans-serif" font-size="11" fill="#444"><title>{{ alt }}</title>
<rect width="420" height="168" fill="#fff"/>
{% for tier in range(1, 6) %}<path d="M46 {{ 126 - 22 * tier }}H410" stroke="#ddd"/>
<text x="8" y="{{ 130 - 22 * tier }}">tier {{ tier }}</text>{% endfor %}
{% for ink, narrow, key, x in (("#1f4a7d", true, keys[0], 48), ("#8fb1d8", false, keys[1], 208)) %}
<path fill="{{ ink }}" d="M{{ x }} 160h9v-9h-9z{% for bar in bars %}{% if bar.is_narrow == narrow -%}
M{{ 48 + 6 * loop.index0 }} 126h5v-{{ 22 * bar.tier }}h-5z{% endif %}{% endfor %}"/>
<text x="{{ x + 14 }}" y="160">{{ key }}</text>{% endfor %}
<text x="48" y="141">start</text><text x="408" y="141" text-anchor="end">solved</text>
</svg>""",
    autoescape=True,
)


def profile_lines(profile: Sequence[Moment]) -> Iterator[str]:
    bars = _bars(profile)
    for tier in range(max(bar.tier for bar in bars), 0, -1):
        row = "".join(" " if bar.tier < tier else "█" if bar.is_narrow else "░" for bar in bars)
        yield f"  tier {tier} │{row}".rstrip()
    yield f"         └{'─' * COLUMNS}"
    yield f"          start{f'█ {NARROW}  ░ {WIDE}':^{COLUMNS - 11}}solved"


def profile_svg(profile: Sequence[Moment]) -> str:
    bars = _bars(profile)
    peak = max(bars, key=lambda bar: bar.tier)
    alt = f"The tier of the easiest open move along the solve. It peaks at {peak.tier}, with {peak.done:.0%} done."
    return FIGURE.render(bars=bars, alt=alt, keys=(NARROW, WIDE))


def _bars(profile: Sequence[Moment]) -> list[Moment]:
    """The hardest round in each slice of the solve."""
    slices: list[list[Moment]] = [[] for _ in range(COLUMNS)]
    for moment, until in zip(profile, [*(later.done for later in profile[1:]), 1], strict=True):
        first = min(int(moment.done * COLUMNS), COLUMNS - 1)
        for column in range(first, max(first + 1, int(until * COLUMNS))):
            slices[column].append(moment)
    return [max(moments, key=lambda moment: (moment.tier, -moment.open)) for moments in slices]
