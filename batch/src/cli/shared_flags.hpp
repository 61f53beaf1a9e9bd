// The flags that several commands have, and the options that they set.
#pragma once

#include <dlx/batch/files.hpp>

#include "cli/command.hpp"

namespace dlx::batch {

/// The bound on flags that count cells.
inline constexpr int most_cells = sudoku::Rules::max_size * sudoku::Rules::max_size;

inline constexpr Flag output_flag{"output", "FILE", "Write to FILE; .gz, .zst, .xz, .bz2, .zip compress",
                                  'o'};
inline constexpr Flag threads_flag{"threads", "N", "Use N threads (default: every core)", 'j'};
inline constexpr Flag shard_flag{"shard", "I/N", "Do part I of N of a plain file; join the outputs in order"};
inline constexpr Flag quiet_flag{"quiet", "", "Show errors only: no progress and no summary", 'q'};
inline constexpr Flag keep_flag{"keep", "FIELD", "Go on though FIELD may hold rules; may be repeated"};

inline constexpr Choice<Search> search_choices[]{{"auto", Search::automatic},
                                                 {"links", Search::links},
                                                 {"sparse", Search::sparse},
                                                 {"bitsets", Search::bitsets}};
inline constexpr Flag search_flag{"search", names_of<search_choices>,
                                  "The exact-cover structure; links is plain dancing links"};

/// --output, --format, --threads, --quiet.
Flags output_flags();

/// --engine, --search, --timeout.
Flags engine_flags();

/// --from, --column, --blank.
Flags reading_flags();

/// --size, --box, --symbols, --variant, --regions.
Flags grid_flags();

/// All of the above, and --shard.
Flags puzzle_flags();

/// Those for the puzzles that can be taken up to symmetry.
Flags plain_grid_flags();

/// Reads whichever of these flags the command has, and the operands.
Options read_options(const Arguments& arguments);

}  // namespace dlx::batch
