// The subcommands, each defined in the file of its name.
#pragma once

#include "cli/command.hpp"

namespace dlx::batch {

Command solve_command();
Command typo_command();
Command check_command();
Command count_command();
Command rate_command();
Command explain_command();
Command draw_command();
Command export_command();
Command generate_command();
Command canon_command();
Command dedup_command();
Command split_command();
Command augment_command();
Command bench_command();
Command cover_command();

}  // namespace dlx::batch
