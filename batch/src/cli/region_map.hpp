// The value of --regions.
#pragma once

#include <string>

namespace dlx::batch {

/// One character for each cell, from such a map, one that is laid out with white space or commas, or the name
/// of a file that holds either. Throws std::system_error if that file cannot be read.
std::string read_region_map(const std::string& value);

}  // namespace dlx::batch
