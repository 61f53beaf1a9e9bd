// The final report of `dlx check`, as text and as JSON.
#pragma once

#include <dlx/batch/audit.hpp>
#include <string>

namespace dlx::batch {

/// `by` is the column that --by named, or empty.
std::string report_as_text(const CheckReport& report, const std::string& by);
std::string report_as_json(const CheckReport& report, const std::string& by);

}  // namespace dlx::batch
