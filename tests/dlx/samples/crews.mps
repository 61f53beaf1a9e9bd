NAME          CREWS
OBJSENSE
    MAX
ROWS
 N  PROFIT
 E  LEG 1
 L  LEG 2
 G  LEG 3
COLUMNS
    M         'MARKER'                 'INTORG'
    CREW A    PROFIT    1.5            LEG 1     1
    CREW B    PROFIT    -2e1           LEG 2     1
    CREW B    LEG 3     -1
RHS
    R         LEG 1     1              LEG 2     1
RANGES
    R         LEG 3     2
BOUNDS
 UP B         CREW A    1
 BV B         CREW B
ENDATA
