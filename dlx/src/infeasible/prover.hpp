// Looks for a refutation of the whole problem, a little at a time.
#pragma once

#include <dlx/refutation.hpp>
#include <memory>
#include <optional>

#include "search/context.hpp"
#include "util/int128.hpp"

namespace dlx {

/// The two sides of a refutation, which a solution would have to make equal.
struct WeightTotals {
  Int128 items = 0;    ///< The least that a solution's items weigh.
  Int128 options = 0;  ///< The most that any set of options weighs; 0 where there is a modulus.
};

/// Checks a refutation in integers. Returns nothing unless it is valid.
std::optional<WeightTotals> check_refutation(const Model& model, const Refutation& refutation);

/// Runs `FarkasProof` and `ModularProof` in short steps, and checks what they find. It counts its work
/// separately from a search's, so it never changes the course of one.
class Prover {
 public:
  explicit Prover(const Model& model);
  ~Prover();

  [[nodiscard]] const std::optional<Refutation>& refutation() const { return refutation_; }

  /// Whether it has a refutation, or never will.
  [[nodiscard]] bool is_done() const { return done_; }

  /// Returns the work that it took.
  Ticks step();

  /// Does as much work as the search has just done, and later an eighth of that. It waits until the search
  /// has made more `guesses` than one dive takes, so short searches pay nothing. Returns whether it has a
  /// refutation.
  bool take_turn(Ticks search_work, std::uint64_t guesses);

  /// Stops for good and frees its memory, for instance because a solution has been found.
  void give_up();

 private:
  struct Methods;

  const Model& model_;
  std::unique_ptr<Methods> methods_;
  std::optional<Refutation> refutation_;
  EffortBudget budget_;
  bool done_ = false;
};

}  // namespace dlx
