// The table of subcommands.
#include "commands/commands.hpp"

namespace dlx::batch {

const std::vector<Command>& commands() {
  // clang-format off
  static const std::vector<Command> table{
      solve_command(),
      typo_command(),
      check_command(),
      count_command(),
      rate_command(),
      explain_command(),
      generate_command(),
      canon_command(),
      dedup_command(),
      split_command(),
      augment_command(),
      draw_command(),
      export_command(),
      cover_command(),
      bench_command(),
  };
  // clang-format on
  return table;
}

}  // namespace dlx::batch
