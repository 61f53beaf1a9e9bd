// What canon, dedup and augment share: they know the symmetries of classic puzzles alone.
#pragma once

#include <stdexcept>

#include "cli/shared_flags.hpp"
#include "pipeline/setting.hpp"

namespace dlx::batch {

/// For `Job::begin_input`.
inline void require_classic(const Setting& setting) {
  if (!setting.rules.classic()) {
    throw std::runtime_error(setting.name + ": only classic 9x9 puzzles can be taken up to symmetry");
  }
  if (setting.layout.symbols.are_candidates()) {
    throw std::runtime_error(setting.name + ": this command takes puzzles as givens, not as candidates");
  }
}

/// The flags for reading and writing such puzzles.
inline Flags classic_flags() {
  return join({output_flags(), {column_flag, {"symbols", "LIST", "The nine digits' characters, in order"}}});
}

}  // namespace dlx::batch
