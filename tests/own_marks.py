"""A plug-in whose genres have values of their own. In each layer, the two values alternate in reading order."""

from itertools import pairwise

from deduce.extend import ANY, Genre, Layer, Reason, Rule, Site, add_shading, number_from


class Alternating(Rule):
    statement = "The marks alternate."

    def __init__(self, board, layer):
        self.board, self.members = board, [var for var, own in enumerate(board.layers) if own is layer]

    def givens(self):
        return [(self.members[0], 1)]

    def checks(self):
        return [Site(two, self.board.places[two[0]], [(var, ANY) for var in two]) for two in pairwise(self.members)]

    def breach(self, grid, two):
        if grid[two[0]] == grid[two[1]] != 3:
            return lambda: Reason(f"{grid.named(two)} [are|would be] alike", (), two)
        return None

    def encode(self, cnf):
        for two in pairwise(self.members):
            cnf.exactly([cnf.has(var, 1) for var in two], 1)


def genre(name, add_layers):
    def build(board):
        add_layers(board)
        board.add(*(Alternating(board, layer) for layer in dict.fromkeys(board.layers)))

    return Genre(name=name, title=name.title(), build=build, token=number_from(0, 9))


def camp(board):
    board.add_cells(
        Layer("cell", {0: "tent", 1: "grass"}, symbols={"tent": "triangle", "grass": "dot"}, left_blank=("grass",))
    )
    board.add_layer(Layer("fire", {0: "fire", 1: "empty"}, symbols={"fire": "diamond"}))
    board.add_layer(Layer("gate", {0: "gate", 1: "empty"}, at="edge", symbols={"gate": "square"}))
    board.add_layer(Layer("post", {0: "post", 1: "empty"}, at="corner", symbols={"post": "black"}))


STARS = genre("twinkle", lambda board: board.add_cells(Layer("cell", {0: "star", 1: "empty"})))
BULBS = genre(
    "lamps", lambda board: add_shading(board, ("a bulb", "bulbs"), values=("bulb", "empty"), listed_as="bulbs")
)
STONES = genre("pebbles", lambda board: add_shading(board, values=("black", "white")))
CAMP = genre("camp", camp)
