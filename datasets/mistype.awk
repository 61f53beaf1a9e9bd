# Turns lines of "PUZZLE SOLUTION" into typos.txt. They take turns: a full grid with one typo, one with two,
# a puzzle with a mistyped clue, and a correct full grid. Lines of one grid each get one typo.

# Park and Miller's generator, since rand() differs from one awk to another.
function below(bound) {
  state = state * 16807 % 2147483647
  return state % bound
}

function mistype(grid,    cell, digit) {
  do cell = 1 + below(81); while ((digit = substr(grid, cell, 1)) == ".")
  return substr(grid, 1, cell - 1) (1 + (digit + below(8)) % 9) substr(grid, cell + 1)
}

BEGIN { state = 1 }
NF == 1 { print mistype($1); next }
NR % 4 == 1 { print mistype($2) }
NR % 4 == 2 { print mistype(mistype($2)) }
NR % 4 == 3 { print mistype($1) }
NR % 4 == 0 { print $2 }
