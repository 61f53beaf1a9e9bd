// The flags that several commands have, and the options that they set.
#pragma once

#include <dlx/batch/files.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "cli/args/command.hpp"
#include "ops/ranges.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {

inline constexpr Flag output_flag{
    "output", "FILE", "Write to FILE, compressed if its name ends in .gz, .zst, .xz, .bz2 or .zip", 'o'};
inline constexpr Flag threads_flag{"threads", "N", "Use N threads (default: one for each core)", 'j'};
inline constexpr Flag shard_flag{
    "shard", "I/N",
    "Process only part I of N of an uncompressed file; joined in order, the N outputs make the whole"};
inline constexpr Flag quiet_flag{"quiet", "", "Show only errors: no progress, warnings or summary", 'q'};
inline constexpr Flag keep_flag{
    "keep", "FIELD", "Go on even if FIELD seems to hold extra rules, and copy it unchanged; may be repeated"};

inline constexpr Choice<Search> search_choices[]{{"auto", Search::automatic},
                                                 {"links", Search::links},
                                                 {"sparse", Search::sparse},
                                                 {"bitsets", Search::bitsets}};
inline constexpr Flag search_flag{
    "search", names_of<search_choices>,
    "The data structure of the exact-cover search; links is Knuth's dancing links (default: auto)"};

/// --output, --format, --threads, --quiet.
Flags output_flags();

/// --engine, --search, --timeout. The first two only change the speed of most commands, so their help lists
/// them only if `is_listed`.
Flags engine_flags(bool is_listed = false);

/// --from, --column, --blank.
Flags input_flags();

/// --size, --box, --symbols, --variant, --regions.
Flags grid_flags();

/// All of the above, and --shard.
Flags puzzle_flags(bool lists_engines = false);

/// For the commands that use canonical forms, which exist only for small grids with ordinary rules.
Flags symmetry_flags();

Flag grade_flag();

/// Reads --clues, --rating and --grade.
ops::Ranges read_ranges(const Arguments& arguments);

/// Throws UsageError if `path`, which `flag` writes to, is one of the inputs.
void require_not_input(std::string_view flag, const std::string& path,
                       const std::vector<std::string>& inputs);

/// Throws UsageError if `path`, which `flag` writes to, is also the main output.
void require_not_output(std::string_view flag, const std::string& path, const std::string& output);

/// The file of `flag`, after both of those checks. Empty if the flag was not given.
std::string second_output(const Arguments& arguments, const std::string& flag, const Options& options);

/// The same, opened.
std::optional<Output> open_second_output(const Arguments& arguments, const std::string& flag,
                                         const Options& options);

/// Reads the file names, and whichever of these flags the command has.
Options read_options(const Arguments& arguments);

}  // namespace dlx::batch
