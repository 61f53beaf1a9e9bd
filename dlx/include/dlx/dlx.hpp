// Exact cover: choose options so that each item is covered exactly once. This header includes the whole
// library.
//
//   dlx::ProblemBuilder builder(3);         // Items 0, 1 and 2.
//   builder.add_option({0, 1});             // Option 0.
//   builder.add_option({1, 2});             // Option 1.
//   builder.add_option({2});                // Option 2.
//   dlx::Solver solver(builder.build());
//   assert(solver.first() == dlx::Solution({0, 2}));
//   assert(solver.count() == 1);
#pragma once

#include <dlx/count.hpp>
#include <dlx/problem.hpp>
#include <dlx/refutation.hpp>
#include <dlx/solver.hpp>
#include <dlx/text.hpp>
#include <dlx/tiling.hpp>
