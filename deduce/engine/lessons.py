"""The kinds of step that the engine itself makes, in every genre."""

from deduce.core.technique import Lesson

BROKEN_RULE = Lesson(
    name="broken-rule",
    title="Broken rule",
    tier=1,
    text="""The marks break one of the puzzle's rules.

At the end of a what-if this shows that the supposition was wrong. Outside one, it shows that the puzzle has no
solution, since every mark before it was forced.""",
)

WHAT_IF = Lesson(
    name="what-if",
    title="What-if",
    tier=4,
    text="""Suppose a mark and follow it up; if a rule breaks, the mark is wrong.

This is the last resort, for when no named technique applies. Pick a place where the supposition has consequences
at once, and keep the supposed marks apart from the real ones. When a rule breaks, rub them all out and keep only
the opposite of what you supposed. If no rule breaks you have learnt nothing: the mark may still be wrong.""",
)

EITHER_WAY = Lesson(
    name="either-way",
    title="Either way",
    tier=4,
    text="""Try every possibility for one place; whatever follows in all of them is true.

You need not find out which possibility is the right one. Follow each for a few steps, keeping the supposed marks
apart from the real ones, and look for a mark that they share.""",
)

ENGINE_LESSONS = (BROKEN_RULE, WHAT_IF, EITHER_WAY)
