// The closing report of `dlx check`, for people and for programs.
#pragma once

#include <dlx/batch/audit.hpp>
#include <string>

namespace dlx::batch {

std::string report_as_text(const CheckReport& report);
std::string report_as_json(const CheckReport& report);

}  // namespace dlx::batch
