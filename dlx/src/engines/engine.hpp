// The engines that a solver can use.
#pragma once

#include <memory>

#include "search/context.hpp"

namespace dlx {

/// Searches one problem, on a structure or a family of them.
class Engine {
 public:
  virtual ~Engine() = default;

  /// `part` names known options, and forces none twice.
  virtual void search(const Subproblem& part, Run& run) = 0;

  /// Drops what earlier searches taught it, which would otherwise change the order of solutions.
  virtual void forget() {}
};

std::unique_ptr<Engine> make_links_engine(const Model& model);
std::unique_ptr<Engine> make_masks_engine(const Model& model, std::span<const Sum> sums);

// The sparse and bitset searches are compiled twice. Both builds take exactly the same steps.
std::unique_ptr<Engine> make_portable_engine(const Model& model, Search search);

/// Nothing unless the processor has AVX2, POPCNT and BMI2.
std::unique_ptr<Engine> make_avx2_engine(const Model& model, Search search);

}  // namespace dlx
