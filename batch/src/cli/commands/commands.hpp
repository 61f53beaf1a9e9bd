// The commands of `dlx`. To add one, declare it here and add it to `commands()`.
#pragma once

#include <vector>

#include "cli/args/command.hpp"

namespace dlx::batch {

Command solve_command();
Command typo_command();
Command check_command();
Command filter_command();
Command count_command();
Command rate_command();
Command explain_command();
Command generate_command();
Command canon_command();
Command dedup_command();
Command split_command();
Command augment_command();
Command draw_command();
Command export_command();
Command cover_command();
Command tile_command();
Command bench_command();

/// Every command, in the order of the help.
inline const std::vector<Command>& commands() {
  static const std::vector<Command> table{
      solve_command(), typo_command(),    check_command(),    filter_command(), count_command(),
      rate_command(),  explain_command(), generate_command(), canon_command(),  dedup_command(),
      split_command(), augment_command(), draw_command(),     export_command(), cover_command(),
      tile_command(),  bench_command()};
  return table;
}

}  // namespace dlx::batch
