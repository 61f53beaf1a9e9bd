// Cuts the data lines of an MPS file into fields.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/lines.hpp"

namespace dlx {

/// In the free form, white space parts the fields. In the fixed form each has its own columns, and so a name
/// may have spaces.
enum class MpsForm { free, fixed };

/// Leaves out empty fields.
void cut_mps_fields(std::string_view line, MpsForm form, std::vector<std::string_view>& fields);

/// Whether no indented line has anything but a comment outside the fixed form's fields.
bool fits_fixed_mps(std::span<const Line> lines);

}  // namespace dlx
