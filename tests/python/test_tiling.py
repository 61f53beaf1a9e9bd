"""`dlx tile` and `dlx.Tiling`, against published counts and a brute force with its own geometry."""

import calendar
import itertools
import json
import os
import pickle
import pty
import random
import subprocess
from xml.etree import ElementTree as ET

import pytest

import dlx
from samples import DATASETS


def tile(*words, text=None):
    return subprocess.run(["dlx", "tile", *map(str, words)], input=text, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("--board 6x10 --pieces pentominoes --up-to-symmetry", 2339),
        ("--board 5x12 --pieces pentominoes --up-to-symmetry", 1010),
        ("--board 4x15 --pieces pentominoes --up-to-symmetry", 368),
        ("--board 3x20 --pieces pentominoes", 8),
        ("--board 2x3x10 --pieces pentominoes --up-to-symmetry", 12),
        ("--board 8x8 --pieces pentominoes --leave r1c1,r1c8,r8c1,r8c8 --up-to-symmetry", 2170),
        ("--board 3x3x3 --pieces soma --up-to-symmetry", 240),
        ("--board 3x3x3 --pieces soma", 11520),
        ("--board 1x8 --pieces dominoes,trominoes --repeat", 4),
        ("--board 8x8 --pieces tetrominoes --repeat", 19077209438),
        ("--board 8x8 --pieces dominoes --repeat --up-to-symmetry", 1629189),
        ("--board 4x4x4 --pieces dominoes --repeat", 5051532105),
        ("--board 4x4 --pieces dominoes --repeat --gaps", 10012),
        (f"{DATASETS}/chessboard.txt --up-to-symmetry", 65),
        (f"{DATASETS}/calendar.txt --leave Jan,25", 216),
        (f"{DATASETS}/calendar.txt --leave Oct --leave 6", 7),
    ],
)
def test_published_counts(words, count):
    assert tile(*words.split(), "--count").stdout == f"{count}\n"


def test_the_bedlam_cube_has_its_published_count():
    assert dlx.Tiling.read(DATASETS / "bedlam.txt").count(up_to_symmetry=True) == 19186


def test_every_date_of_the_calendar():
    dates = [(month, day) for month in range(1, 13) for day in range(1, calendar.monthrange(2024, month)[1] + 1)]
    counts = [dlx.Tiling.read(DATASETS / "calendar.txt", leave=[calendar.month_abbr[m], d]).count() for m, d in dates]
    assert (len(counts), min(counts), max(counts), sum(counts)) == (366, 7, 216, 24405)


def test_the_hexominoes_are_packed():
    tiling = dlx.Tiling.read(DATASETS / "hexominoes.txt")
    solution = tiling.first()
    assert len({min(map(sorted, turns(placed.cells, flip=True))).__repr__() for placed in solution}) == 35
    assert len({cell for placed in solution for cell in placed.cells}) == 210


MOTIONS = [
    (a * d - b * c, lambda row, column, a=a, b=b, c=c, d=d: (a * row + b * column, c * row + d * column))
    for a, b, c, d in itertools.product([-1, 0, 1], repeat=4)
    if abs(a * d - b * c) == 1 and a * b + c * d == 0 and abs(a) + abs(b) + abs(c) + abs(d) == 2
]


def moved(cells, rows, columns):
    return frozenset((row + rows, column + columns) for row, column in cells)


def corner(cells):
    return min(row for row, _ in cells), min(column for _, column in cells)


def turns(cells, flip):
    shapes = [{motion(*cell) for cell in cells} for sign, motion in MOTIONS if flip or sign > 0]
    return frozenset(moved(shape, -corner(shape)[0], -corner(shape)[1]) for shape in shapes)


def tilings_by_brute_force(board, pieces, gaps):
    """`pieces` maps each name to its orientations, and the least and most times that it is used."""
    if not board:
        return [frozenset()] if all(least <= 0 for _, least, _ in pieces.values()) else []
    first = min(board)
    found = tilings_by_brute_force(board - {first}, pieces, gaps) if gaps else []
    for name, (shapes, least, most) in pieces.items():
        for shape in shapes if most > 0 else []:
            cells = moved(shape, first[0] - min(shape)[0], first[1] - min(shape)[1])
            if cells <= board:
                rest = tilings_by_brute_force(board - cells, pieces | {name: (shapes, least - 1, most - 1)}, gaps)
                found += [tiling | {(name, cells)} for tiling in rest]
    return found


def classes_by_brute_force(board, pieces, flip, tilings):
    images = {tiling: set() for tiling in tilings}
    kinds = {kind: name for name, kind in pieces.items()}
    for _, motion in MOTIONS:
        shift = [a - b for a, b in zip(corner(board), corner({motion(*cell) for cell in board}), strict=True)]

        def image(cells, motion=motion, shift=shift):
            return moved({motion(*cell) for cell in cells}, *shift)

        names = {name: kinds.get((turns(image(min(kind[0])), flip), *kind[1:])) for name, kind in pieces.items()}
        if image(board) == board and None not in names.values():
            for tiling in tilings:
                images[tiling].add(frozenset((names[name], image(cells)) for name, cells in tiling))
    return len(set(map(frozenset, images.values())))


SHAPES = {"O": "#", "D": "##", "V": "##/#.", "L": "###/#..", "J": "###/..#", "S": ".##/##.", "Z": "##./.##"}


@pytest.mark.filterwarnings("ignore:wrong area", "ignore:piece . fits nowhere")
@pytest.mark.parametrize("seed", range(80))
def test_random_puzzles(seed):
    draw = random.Random(seed)
    flip, gaps = draw.random() < 0.4, draw.random() < 0.3
    board = set(itertools.product(range(3), range(draw.choice([3, 4]))))
    board -= set(draw.sample(sorted(board), draw.choice([0, 0, 1])))
    names = ["D", *draw.sample("OVLS" if flip else "OVLJSZ", 2 if flip else 4)]
    times = {name: draw.choice([(0, 1), (0, 1), (0, 2), (1, 1)]) for name in names} | {"D": (0, 99)}
    pieces, text = {}, ""
    for name, (least, most) in times.items():
        rows = SHAPES[name].split("/")
        cells = {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == "#"}
        pieces[name] = (turns(cells, flip), least, most)
        text += "\n".join([f"piece {name} x{least}:{most}", *rows, ""])
    drawing = "\n".join("".join(".#"[(row, column) in board] for column in range(4)) for row in range(3))
    tiling = pickle.loads(pickle.dumps(dlx.Tiling(drawing, text, flip=flip, gaps=gaps)))

    expected = tilings_by_brute_force(frozenset(board), pieces, gaps)
    found = [frozenset((p.piece, p.cells) for p in solution if p.piece != ".") for solution in tiling.solutions()]
    assert (set(found), len(found), tiling.count()) == (set(expected), len(expected), len(expected))
    classes = classes_by_brute_force(frozenset(board), pieces, flip, expected)
    assert tiling.count(up_to_symmetry=True) == len(list(tiling.solutions(up_to_symmetry=True))) == classes


def test_only_the_symmetries_of_the_board_count():
    # Each half could be mirrored by itself, and the two dominoes could be swapped.
    assert dlx.Tiling("###.###", "## # ## #").count(up_to_symmetry=True) == 8
    square = dlx.Tiling("4x4\n", "dominoes\n", repeat=True)
    edge = dlx.Placement("D", frozenset({(0, 1), (0, 2)}))
    assert (square.given([edge]).count(), square.given([edge]).count(up_to_symmetry=True)) == (6, 5)


def test_pieces_that_touch_have_different_letters():
    tiling = dlx.Tiling("6x6", "trominoes", repeat=True)
    for solution in tiling.sample(20):
        rows = tiling.letters(solution).split()
        owners = {cell: placed for placed in solution for cell in placed.cells}
        for (a, b), (c, d) in itertools.combinations(owners, 2):
            if abs(a - c) + abs(b - d) == 1:
                assert (rows[a][b] == rows[c][d]) == (owners[a, b] == owners[c, d])


def test_every_goal_works(tmp_path):
    box = ["--board", "3x20", "--pieces", "pentominoes"]
    every = tile(*box, "--all").stdout.strip().split("\n\n")
    assert len(set(every)) == 8
    assert {tile(*box, "--seed", seed).stdout.strip() for seed in range(4)} <= set(every)
    assert set(tile(*box, "--sample", 99).stdout.strip().split("\n\n")) == set(every)
    assert "\n".join(json.loads(tile(*box, "--format", "jsonl").stdout)["rows"]) in every
    assert sum(int(tile(*box, "--count", "--shard", f"{shard}/3").stdout) for shard in (1, 2, 3)) == 8
    classes = "".join(tile(*box, "--all", "--up-to-symmetry", "--shard", f"{shard}/2").stdout for shard in (1, 2))
    assert len(classes.split()) == 2 * 3
    assert sum(int(line.split()[0]) for line in tile(*box, "--usage").stdout.splitlines()) == 8 * 12
    assert tile(*box, "--export", "-o", tmp_path / "box.dlx").returncode == 0
    assert dlx.Problem.read(tmp_path / "box.dlx").count() == 8


def test_pictures(tmp_path):
    text = "board\n<a> é&1\nc d\npieces dominoes"
    assert tile("--leave", "<a>,é&1", "-o", tmp_path / "p.svg", text=text).returncode == 0
    assert [label.text for label in ET.parse(tmp_path / "p.svg").findall("{*}text")] == ["<a>", "é&1"]
    picture = (tmp_path / "p.svg").read_text()
    assert tile("--leave", "<a>,d", "-o", tmp_path / "p.svg", text=text).returncode == 1
    assert tile("--count", "-o", tmp_path / "p.svg", text=text).returncode == 2
    assert (tmp_path / "p.svg").read_text() == picture

    soma = dlx.Tiling("3x3x3", "soma")
    paths = ET.fromstring(soma.svg(*soma.sample(2))).findall("{*}path[@fill]")
    assert (len(paths), sum(path.get("d").count("z") for path in paths)) == (2 * 7, 2 * 27)


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_colours(no_colour):
    reader, terminal = pty.openpty()
    command = ["dlx", "tile", "--board", "1x2", "--pieces", "dominoes", "-q"]
    subprocess.run(command, stdout=terminal, env=os.environ | {"NO_COLOR": no_colour}, check=True)
    assert (b"\x1b[" in os.read(reader, 999)) == (not no_colour)


def test_faults_are_said_in_words():
    result = tile("--board", "8x8", "--pieces", "pentominoes", "--count")
    assert (result.returncode, result.stdout) == (1, "0\n")
    assert "wrong area: the board has 64 cells, but the pieces cover 60" in result.stderr
    with pytest.warns(UserWarning, match="piece 'F' fits nowhere"):
        assert dlx.Tiling("2x30", "pentominoes").first() is None
    result = tile(text="board 2x2\n\npiece L 2\n##\n")
    assert result.returncode == 2
    assert ":3: '2': a piece's name is one word" in result.stderr
    assert dlx.Tiling("3x3", "dominoes", leave=[(1, 1)], repeat=True).count() == 2
    with pytest.raises(ValueError, match="no cell 'Jam'"):
        dlx.Tiling.read(DATASETS / "calendar.txt", leave=["Jam", 1])
