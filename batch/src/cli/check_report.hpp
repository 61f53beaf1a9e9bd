// The closing report of `dlx check`, for people and for programs.
#pragma once

#include <dlx/batch/audit.hpp>
#include <string>

namespace dlx::batch {

/// `by` names the column of the report's groups, or is empty.
std::string report_as_text(const CheckReport& report, const std::string& by);
std::string report_as_json(const CheckReport& report, const std::string& by);

}  // namespace dlx::batch
