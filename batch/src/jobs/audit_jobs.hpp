// The jobs of <dlx/batch/audit.hpp>, for the command too.
#pragma once

#include <dlx/batch/audit.hpp>

#include "pipeline/job.hpp"

namespace dlx::batch {

/// Adds to all of `report` but its summary, as it runs.
Job check_job(const Options& options, const CheckOptions& check, CheckReport& report);

Job count_job(const Options& options, const CountOptions& count);

/// Sets the options' format: a problem is plain text, whatever the form of its puzzle.
Job export_job(Options& options);

}  // namespace dlx::batch
