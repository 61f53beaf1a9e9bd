// Runs a job from the command line, with messages, progress and the closing summary on standard error.
#pragma once

#include "cli/command.hpp"
#include "cli/progress_bar.hpp"
#include "pipeline/job.hpp"

namespace dlx::batch {

/// Advice about an input, for the end of the run; empty if there is none.
using Advice = std::function<std::string(const Setting&)>;

/// Unless the job has no input or the options name some, it reads `arguments.inputs()`.
Summary run_in_console(Job job, Options options, const Arguments& arguments, const Advice& advice = {});

inline int exit_code(const Summary& summary) { return summary.faults == 0 ? exit_fine : exit_faults; }

}  // namespace dlx::batch
