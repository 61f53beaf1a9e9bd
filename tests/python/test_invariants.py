"""What must hold of every file that the command writes, over seeded random requests."""

import csv
import io
import json
import math
import random
import re
import subprocess

import numpy as np
import pytest

from samples import solves

FORMATS = ["line", "grid", "csv", "jsonl"]
USUAL_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"

# The flags of generate, and the symbols that it then writes.
SHAPES = [
    *([f"--size={size}"] for size in (4, 6, 8, 9)),
    *([f"--box={box}"] for box in ("3x2", "4x2")),
    ["--size=12", "--clues=90"],
    ["--box=4x3", "--clues=90"],
    ["--size=16", "--clues=170"],
    ["--size=12", "--clues=90", "--symbols=numbers"],
    ["--symbols=0123456789ABCDEF", "--clues=170"],
    ["--symbols=abcdefghijklmnop", "--clues=170"],
    ["--symbols=ABCDEFGHI", "--clues=45"],
    ["--symbols=WORDPLAYS", "--clues=60"],
    ["--symbols=abcdef", "--clues=24"],
]
VARIANTS = [
    ["--variant=diagonal"],
    ["--variant=windoku"],
    ["--variant=diagonal", "--box=3x2"],
    ["--variant=windoku", "--box=3x2"],
    ["--variant=anti-king", "--size=6"],
    ["--variant=latin", "--size=5"],
    ["--variant=diagonal", "--size=12", "--clues=90"],
    ["--regions=aaabbaabbbccceeccddeddeed"],
]
GENERATED_LAYOUTS = [["--variant=killer", "--size=6"], ["--variant=jigsaw", "--size=7"]]


def run(*arguments, text="", codes=(0,)):
    done = subprocess.run(["dlx", *arguments, "-q"], input=text, capture_output=True, text=True)
    assert done.returncode in codes, (arguments, text[:2000], done.stderr)
    return done.stdout


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def summary_of(text):
    """The number of clues and the solution of each puzzle, as they are read without any flag."""
    clues = [record["dlx_clues"] for record in records(run("check", "--format=jsonl", text=text))]
    return clues, run("solve", "--format=line", text=text).splitlines()


def count_clues(puzzle):
    if "~" in puzzle:
        return puzzle.count("_")
    return sum(cell != "." for cell in (puzzle.split() if " " in puzzle else puzzle))


@pytest.mark.parametrize("flags", SHAPES + VARIANTS + GENERATED_LAYOUTS, ids=" ".join)
def test_whatever_is_written_reads_back_as_the_same_puzzles(flags):
    draw = random.Random(" ".join(flags))
    formats = FORMATS if flags in SHAPES else [name for name in FORMATS if name != "grid"]
    for written_as in formats:
        request = ["generate", *flags, f"--seed={draw.randrange(1000)}", f"-n{draw.choice([1, 2, 5, 16])}"]
        made = records(run(*request, "--solutions", "--format=jsonl"))
        expected = [count_clues(each["puzzle"]) for each in made], [each["dlx_solution"] for each in made]
        for more in [], ["--solutions"]:
            text = run(*request, *more, f"--format={written_as}")
            assert summary_of(text) == expected, (request, more, written_as)
        # Puzzles in the notation cannot be drawn.
        copied_as = draw.choice([name for name in FORMATS if name != "grid" or "~" not in text])
        assert summary_of(run("typo", "--fix", f"--format={copied_as}", text=text)) == expected, (request, copied_as)
        table = draw.choice(["csv", "jsonl"])
        assert summary_of(run("solve", f"--format={table}", text=text)) == expected, (request, written_as, table)


class Puzzle:
    """The cells of a generated puzzle, which can be written again in its own form."""

    def __init__(self, record):
        self.solution = record["dlx_solution"]
        self.gap = " " if " " in self.solution else ""
        self.symbols = sorted(set(self.solution.split() if self.gap else self.solution))
        self.size = len(self.symbols)
        self.rules, mark, givens = record["puzzle"].partition(".~")
        if mark:
            self.cells = ["."] * self.size**2
            for row, column, digit in re.findall(r"R(\w)C(\w)_(\d+)", givens):
                self.cells[(int(row, 36) - 1) * self.size + int(column, 36) - 1] = USUAL_SYMBOLS[int(digit) - 1]
        else:
            self.cells, self.rules = self.rules.split() if self.gap else list(self.rules), None

    def text(self, cells):
        if self.rules is None:
            return self.gap.join(cells)
        numeral = "0123456789abcdefghijklmnop"
        return f"{self.rules}." + "".join(
            f"~R{numeral[cell // self.size + 1]}C{numeral[cell % self.size + 1]}_{USUAL_SYMBOLS.index(symbol) + 1}"
            for cell, symbol in enumerate(cells)
            if symbol != "."
        )

    def mistyped(self, slip, draw):
        """Nothing if the puzzle has no place for the slip."""
        cells, size = self.cells.copy(), self.size
        if slip in ("digit", "two digits"):
            clues = [cell for cell, symbol in enumerate(cells) if symbol != "."]
            for cell in draw.sample(clues, min(len(clues), 1 if slip == "digit" else 2)):
                cells[cell] = draw.choice([symbol for symbol in self.symbols if symbol != cells[cell]])
            return cells
        pairs = [(a, a + 1) for a in range(size**2) if (a + 1) % size] + [(a, a + size) for a in range(size**2 - size)]
        blanks = 1 if slip == "move" else 0
        pairs = [(a, b) for a, b in pairs if cells[a] != cells[b] and [cells[a], cells[b]].count(".") == blanks]
        if not pairs:
            return None
        a, b = draw.choice(pairs)
        cells[a], cells[b] = cells[b], cells[a]
        return cells


def as_file(form, rows):
    """Each row is a puzzle, perhaps with its solution."""
    names = ["puzzle", "solution"][: len(rows[0])]
    if form == "jsonl":
        return "".join(json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in rows)
    return "".join(",".join(row) + "\n" for row in ([names] if form == "csv" else []) + rows)


def givens_of(line):
    """What a line says, whatever the order of the givens in its notation."""
    return sorted(re.findall(r"R\wC\w_\d+", line)) if "~" in line else line


@pytest.mark.parametrize("flags", SHAPES + VARIANTS + GENERATED_LAYOUTS[1:], ids=" ".join)
def test_a_mistyped_puzzle_is_left_as_it_is_or_restored(flags):
    draw = random.Random(" ".join(flags))
    count = 12 if any("clues" in flag for flag in flags) else 150
    requests = [[]] if count < 100 else [[], ["--symmetry=rotate180"]]
    made = "".join(
        run("generate", *flags, *each, "--seed=1", f"-n{count}", "--solutions", "--format=jsonl") for each in requests
    )
    puzzles = [Puzzle(record) for record in records(made)]
    for slip, has_key in [*((slip, key) for slip in ("digit", "move", "swap") for key in (0, 1)), ("two digits", 0)]:
        cases = [(puzzle, cells) for puzzle in puzzles if (cells := puzzle.mistyped(slip, draw))]
        form = draw.choice(["csv", "jsonl", "lines"])
        wrong = as_file(form, [[puzzle.text(cells), puzzle.solution][: 1 + has_key] for puzzle, cells in cases])
        right = as_file(form, [[puzzle.text(puzzle.cells), puzzle.solution][: 1 + has_key] for puzzle, _ in cases])
        fixed = run("typo", "--fix", text=wrong, codes=(0, 1))
        lines = list(zip(*(map(givens_of, text.splitlines()) for text in (fixed, wrong, right)), strict=True))
        assert all(line in (before, original) for line, before, original in lines), (slip, has_key, form)
        if has_key and slip == "digit":  # Leaving every puzzle alone would pass too.
            assert 2 * sum(line == original for line, _, original in lines) > len(lines)


def flat(grid, symbols):
    cells = re.findall(f"[.0{symbols}]", grid if isinstance(grid, str) else json.dumps(grid))
    return np.array([symbols.find(cell) + 1 for cell in cells])


def spellings(grid, symbols):
    size = len(symbols)
    rows = [grid[row * size : (row + 1) * size] for row in range(size)]
    yield from (grid, " ".join(grid), "\n".join(" ".join(row) for row in rows))
    if symbols.isdigit():
        yield grid.replace(".", "0")
        yield [[int(cell.replace(".", "0")) for cell in row] for row in rows]


@pytest.mark.parametrize("form", ["csv", "jsonl", "json", "nested"])
@pytest.mark.parametrize(
    ("box", "symbols"),
    [((2, 2), "1234"), ((2, 3), "123456"), ((3, 2), "123456"), ((3, 3), "123456789"), ((3, 3), "ABCDEFGHI")],
)
def test_every_grid_of_an_augmented_record_belongs_to_its_puzzle(box, symbols, form):
    draw = random.Random(f"{box}{symbols}{form}")
    layout = [f"--box={box[0]}x{box[1]}", f"--symbols={symbols}"]
    made = records(run("generate", *layout, "--plain", "--seed=2", "-n20", "--solutions", "--format=jsonl"))
    ways = {
        name: draw.randrange(5 if symbols.isdigit() else 3)
        for name in ("solution", "target", "half", "filled", "prediction")
    }
    rows = []
    for number, record in enumerate(made):
        puzzle, solution = record["puzzle"], record["dlx_solution"]
        wrong = draw.choice([cell for cell, symbol in enumerate(puzzle) if symbol == "."])
        grids = {
            "solution": solution,
            "target": solution,
            "half": solution[: len(puzzle) // 2] + puzzle[len(puzzle) // 2 :],
            "filled": "".join("." if given != "." else cell for given, cell in zip(puzzle, solution, strict=True)),
            "prediction": solution[:wrong] + draw.choice(symbols.replace(solution[wrong], "")) + solution[wrong + 1 :],
        }
        rows.append(
            {"id": f"no. {number}", "puzzle": puzzle}
            | {name: list(spellings(grid, symbols))[ways[name]] for name, grid in grids.items()}
        )

    if form == "csv":
        table = io.StringIO()
        writer = csv.DictWriter(table, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        text = table.getvalue()
    elif form == "json":
        text = json.dumps(rows, indent=1)
    else:
        nest = form == "nested"
        text = "".join(
            json.dumps({"id": row["id"], "puzzle": row["puzzle"], "more": row} if nest else row) + "\n" for row in rows
        )
    written = run("augment", *layout, "--column=puzzle", "-n2", text=text)
    images = list(csv.DictReader(io.StringIO(written))) if form == "csv" else records(written)

    assert [image["id"] for image in images] == [row["id"] for row in rows for _ in range(2)]
    assert sum(image["puzzle"] != rows[place // 2]["puzzle"] for place, image in enumerate(images)) > 35
    for place, image in enumerate(images):
        puzzle = flat(image["puzzle"], symbols)
        grids = {name: flat(grid, symbols) for name, grid in image.get("more", image).items() if name != "id"}
        solution = grids["solution"]
        assert math.isqrt(len(puzzle)) == len(symbols)
        assert solves(puzzle, solution, box)
        assert (grids["puzzle"] == puzzle).all()
        assert (grids["target"] == solution).all()
        assert (grids["filled"] + puzzle == solution).all()
        assert (grids["prediction"] != solution).sum() == 1
        assert (grids["half"] == solution).sum() == np.count_nonzero(flat(rows[place // 2]["half"], symbols))
