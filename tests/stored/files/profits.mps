NAME profits
ROWS
 N obj
 L one
 L closed
 G some
COLUMNS
 M 'MARKER' 'INTORG'
 a obj -1 one 1
 fixed obj 2 some 1
 b obj -2.5 one 1
 free obj -3
 shut obj -1 closed 1
 c obj 4 some 1
 M 'MARKER' 'INTEND'
RHS
 rhs one 1 some 1
BOUNDS
 FX bound fixed 1
ENDATA
