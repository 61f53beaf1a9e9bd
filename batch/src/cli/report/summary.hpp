// Runs a job for a command, and tells the user about it on standard error: messages, progress and a summary.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/args/command.hpp"
#include "cli/report/terminal.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

/// Returns a sentence about one input, to print after the summary, or nothing.
using InputNote = std::function<std::string(const InputConfig&)>;

/// If the job needs input and `options` names none, it reads `arguments.inputs()`.
Summary run_and_report(Job job, Options options, const Arguments& arguments,
                       const InputNote& input_note = {});

inline int exit_code(const Summary& summary) { return summary.faults == 0 ? exit_ok : exit_faults; }

/// Prints `text` and a line end to standard error, unless it is empty or --quiet was given.
void print_note(const Arguments& arguments, std::string_view text);

/// Returns a warning if a name such as f.svg promises a picture, or else nothing.
std::string picture_name_note(const std::string& output);

}  // namespace dlx::batch
