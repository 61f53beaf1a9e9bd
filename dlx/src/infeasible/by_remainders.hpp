// Refutes problems by parity and divisibility.
#pragma once

#include <cstdint>
#include <dlx/refutation.hpp>
#include <span>
#include <vector>

#include "search/context.hpp"

namespace dlx {

/// Gaussian elimination, modulo one prime power after another. It keeps weightings of the items whose
/// coverage is exact, whose sums give every weighting under which the options so far all weigh 0. Once it
/// has seen every option, any of them under which a solution does not weigh 0 is a refutation.
class ProofByRemainders {
 public:
  ProofByRemainders(const Model& model, Run& run);

  [[nodiscard]] bool is_exhausted() const { return moduli_.empty(); }
  std::optional<Refutation> step();

 private:
  using Residue = std::uint8_t;

  void begin_modulus();
  void eliminate(Option option);
  void add_multiples(std::size_t pivot);
  [[nodiscard]] std::optional<Refutation> conclude() const;

  /// One item's weight in each weighting.
  Residue* weights_of(std::size_t place) { return weights_.data() + place * exact_.size(); }

  const Model& model_;
  Run& run_;
  std::span<const Residue> moduli_;  ///< The current one, and those to come.
  std::vector<Item> exact_;
  std::vector<std::uint32_t> places_;  ///< Of each item in `exact_`; past its end for the others.

  std::size_t options_seen_ = 0;
  std::size_t weightings_ = 0;
  std::vector<Residue> weights_;
  std::vector<Residue> sums_;
  std::vector<Residue> multiples_;
};

}  // namespace dlx
