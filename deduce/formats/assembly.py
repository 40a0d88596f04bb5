"""What every reader does last: check the size and the tokens, and make a Puzzle of them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from deduce.core.errors import InputError
from deduce.core.genre import Genre
from deduce.core.lattice import lattice
from deduce.core.puzzle import MAX_SIDE, Puzzle

BLANK = "."
MAX_BYTES = 5_000_000


def quoted(text: object) -> str:
    """A piece of the input for a message: short, and with control characters escaped."""
    whole = str(text)
    return repr(whole if len(whole) <= 40 else whole[:37] + "...")


def check_length(length: int, what: str) -> None:
    if length > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 1_000_000} MB")


def side_length(written: object, what: str) -> int:
    """A grid's width or height, checked before anything of that size is made."""
    text = str(written).strip()
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"the {what} should be a number, not {quoted(text)}")
    if len(text) > 9 or not 1 <= int(text) <= MAX_SIDE:
        raise InputError(f"the {what} is {text[:20]}, but a grid's size is limited to 1x1 up to {MAX_SIDE}x{MAX_SIDE}")
    return int(text)


def assemble(genre: Genre, cols: int, cells: Sequence[str], labels: Iterable[Hashable] = ()) -> Puzzle:
    """The puzzle with these tokens and region labels, both in reading order."""
    rows = len(cells) // cols
    clues = read_clues(genre.token, zip(lattice(rows, cols).names, cells, strict=True))
    numbers: dict[Hashable, int] = {}
    return Puzzle(genre.name, rows, cols, clues, tuple(numbers.setdefault(label, len(numbers)) for label in labels))


def read_clues(read: Callable[[str], str], tokens: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The tokens that are not blank, by place and in the genre's own spelling."""
    clues = {}
    for name, token in tokens:
        if token != BLANK:
            try:
                clues[name] = read(token)
            except ValueError as expected:
                raise InputError(f"{name} holds {quoted(token)}; expected {expected}") from None
    return clues


def cells_of(puzzle: Puzzle, spelling: Mapping[str, str] = {}) -> list[str]:
    """The puzzle's tokens in reading order, respelled for a format that has its own."""
    tokens = (puzzle.clues.get(name, BLANK) for name in lattice(puzzle.rows, puzzle.cols).names)
    return [spelling.get(token, token) for token in tokens]
