# Turns lines of "PUZZLE SOLUTION" into collected.csv, and spoils four rows of every hundred.
BEGIN { print "id,question,answer" }
NR % 100 == 10 { sub(/[1-9]/, ".", $1) }                             # A clue is missing.
NR % 100 == 30 { $2 = substr($2, 2, 1) substr($2, 1, 1) substr($2, 3) } # Two digits of the answer are swapped.
NR % 100 == 50 { sub(/\./, substr($2, 81), $1) }                     # A clue is wrong.
NR % 100 == 70 { $1 = substr($1, 2) }                                # A cell is missing.
{ print NR "," $1 "," $2 }
