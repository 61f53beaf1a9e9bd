dlx_add_library(dlx src/links.cpp src/problem.cpp src/solver.cpp)
