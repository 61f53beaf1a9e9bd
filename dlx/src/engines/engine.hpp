// The engines that a solver can use.
#pragma once

#include <memory>

#include "search/context.hpp"

namespace dlx {

/// Searches one problem. Each engine runs `TreeSearch` on data structures of its own.
class Engine {
 public:
  virtual ~Engine() = default;

  /// `part` must name only options that exist, and must not force one twice.
  virtual void search(const Subproblem& part, SearchContext& context) = 0;

  /// Drops what it learned in earlier searches, which would otherwise change the order of solutions.
  virtual void forget() {}
};

/// The engine for `search`, in the fastest build that this processor can run.
std::unique_ptr<Engine> make_engine(const Model& model, Search search, std::span<const Sum> sums);

std::unique_ptr<Engine> make_links_engine(const Model& model);
std::unique_ptr<Engine> make_masks_engine(const Model& model, std::span<const Sum> sums);

// The sparse and bitset searches are compiled twice. Both builds take exactly the same steps.
std::unique_ptr<Engine> make_portable_engine(const Model& model, Search search);

/// Nothing unless the processor has AVX2, POPCNT and BMI2.
std::unique_ptr<Engine> make_avx2_engine(const Model& model, Search search);

}  // namespace dlx
