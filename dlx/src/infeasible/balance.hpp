// Judges a refutation, in integers.
#pragma once

#include <dlx/refutation.hpp>
#include <optional>

#include "model/model.hpp"
#include "util/int128.hpp"

namespace dlx {

struct Imbalance {
  Wide items = 0;    ///< The least that a solution's items weigh.
  Wide options = 0;  ///< The most that any set of options weighs; 0 where there is a modulus.
};

/// Nothing unless the refutation holds.
std::optional<Imbalance> imbalance_of(const Model& model, const Refutation& refutation);

}  // namespace dlx
