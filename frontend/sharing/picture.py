"""The picture of a finished game's two boards.

It holds no text. So it suits every language, needs no font, and keeps no name that its owner has
since changed or erased. The names are in the preview's title.
"""

import math
from io import BytesIO

from PIL import Image, ImageDraw

from games.rules.board import SIZE, squares_in
from games.rules.game import Game
from games.rules.placement import Placement, hull

WIDTH, HEIGHT = 1200, 630
BOARD, MARGIN = 520, 55
SMOOTHING = 2  # Pillow's shapes have hard edges, so they are drawn larger and then reduced
SQUARE = BOARD * SMOOTHING // SIZE

# As in css/board.css.
NIGHT, SEA, GRID, GOLD = "#091623", "#14466f", "#3d6a91", "#f5a83c"
MISS, HIT, CORE = "#ffffff", "#f4433a", "#ffe2b0"
AFLOAT = ("#b4c4d2", "#e6edf3", "#41586d")  # hull, deck, outline
SUNK = ("#27364a", "#3d4f66", "#ff9d94")

Points = list[tuple[float, float]]


def draw(game: Game) -> bytes:
    """A PNG. The winner's fleet is on the left, in a gold frame."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    first = game.winner or 0
    for seat, left in ((first, MARGIN), (1 - first, WIDTH - MARGIN - BOARD)):
        picture.paste(_board(game, seat).reduce(SMOOTHING), (left, MARGIN))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _board(game: Game, seat: int) -> Image.Image:
    side = SQUARE * SIZE
    board = Image.new("RGB", (side, side), SEA)
    pen = ImageDraw.Draw(board)
    for at in range(SQUARE, side, SQUARE):
        pen.line([(at, 0), (at, side)], GRID, SMOOTHING)
        pen.line([(0, at), (side, at)], GRID, SMOOTHING)
    if seat == game.winner:
        pen.rectangle((0, 0, side - 1, side - 1), outline=GOLD, width=4 * SMOOTHING)

    known = game.battle.known_to(1 - seat)
    # A sealed fleet may never have been revealed, and then only its wrecks are known.
    for ship in game.seats[seat].fleet:
        if ship.ship in known.afloat:
            _ship(pen, ship, *AFLOAT)
    for ship in known.sunk:
        _ship(pen, ship, *SUNK)
    for square in squares_in(known.misses):
        pen.circle(_centre(square), 0.14 * SQUARE, MISS)
    for hits, reach in ((known.open_hits, 0.4), (hull(known.sunk), 0.26)):
        for square in squares_in(hits):
            _burst(pen, square, reach * SQUARE)
    return board


def _centre(square: int) -> tuple[float, float]:
    row, column = divmod(square, SIZE)
    return (column + 0.5) * SQUARE, (row + 0.5) * SQUARE


def _ship(pen: ImageDraw.ImageDraw, ship: Placement, body: str, deck: str, edge: str) -> None:
    (x, y), last = _centre(ship.squares[0]), len(ship.squares) - 1

    def mirrored(half: Points) -> Points:
        """One side, in squares along and across the ship from its first square's centre."""
        whole = half + [(along, -across) for along, across in reversed(half)]
        turned = whole if ship.position.endswith("H") else [point[::-1] for point in whole]
        return [(x + right * SQUARE, y + down * SQUARE) for right, down in turned]

    shoulder = last - 0.35 if last else 0
    sides = [(-0.38, 0.2), (-0.15, 0.32), (shoulder, 0.32), (last + 0.15, 0.19), (last + 0.42, 0)]
    outline = mirrored(sides)
    pen.polygon(outline, body)
    pen.line([*outline, outline[0]], edge, 2 * SMOOTHING, "curve")
    pen.polygon(mirrored([(-0.12, 0.13), (shoulder, 0.13), (shoulder + 0.18, 0)]), deck)


def _burst(pen: ImageDraw.ImageDraw, square: int, reach: float) -> None:
    x, y = _centre(square)
    rays = [(0.3 + n * math.pi / 8, reach * (0.48 if n % 2 else 1)) for n in range(16)]
    pen.polygon([(x + far * math.cos(turn), y + far * math.sin(turn)) for turn, far in rays], HIT)
    pen.circle((x, y), reach / 4, CORE)
