# Puts a typo into the puzzle of each line "PUZZLE SOLUTION". The variable `slip` gives the kind of typo:
# digit, move, swap, drop or two-digits.

# Park and Miller's generator, since rand() differs from one awk to another.
function below(bound) {
  state = state * 16807 % 2147483647
  return state % bound
}

function at(cell) { return substr($1, cell + 1, 1) }
function put(cell, symbol) { $1 = substr($1, 1, cell) symbol substr($1, cell + 2) }

# The next cell in a random one of the four directions, or -1 if that is outside the grid.
function neighbour(cell,    way) {
  way = below(4)
  if (way < 2) return cell % 9 == 8 * way ? -1 : cell + 2 * way - 1
  return int(cell / 9) == 8 * (way - 2) ? -1 : cell + 18 * (way - 2) - 9
}

# A move needs a blank neighbour, and a swap needs a clue.
function can_exchange_with(other) { return other >= 0 && (at(other) == ".") == (slip == "move") }

function make_slip() {
  exchanges = slip == "move" || slip == "swap"
  do cell = below(81); while (at(cell) == "." || (exchanges && !can_exchange_with(other = neighbour(cell))))
  clue = at(cell)
  put(cell, exchanges ? at(other) : slip == "drop" ? "." : 1 + (clue + below(8)) % 9)
  if (exchanges) put(other, clue)
}

BEGIN { state = 1 }
{
  make_slip()
  if (slip == "two-digits") make_slip()
  print
}
