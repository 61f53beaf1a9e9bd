// Looks for a refutation of the whole problem, a little at a time.
#pragma once

#include <dlx/refutation.hpp>
#include <memory>
#include <optional>

#include "search/context.hpp"

namespace dlx {

/// It reckons its work apart from any search's, so it never changes the course of one.
class Prover {
 public:
  explicit Prover(const Model& model);
  ~Prover();

  [[nodiscard]] const std::optional<Refutation>& refutation() const { return refutation_; }

  /// Whether it has a refutation, or never will.
  [[nodiscard]] bool is_done() const { return done_; }

  /// Returns the work that it took.
  Cycles step();

  /// Works as long as a search has just done, and later an eighth of that. Short searches pay nothing: it
  /// starts in debt, and waits until they have made more `guesses` than one dive takes.
  /// Returns whether it has a refutation.
  bool refutes_within(Cycles spent, std::uint64_t guesses);

  /// For when a solution has been seen.
  void give_up();

 private:
  struct Methods;

  const Model& model_;
  std::unique_ptr<Methods> methods_;
  std::optional<Refutation> refutation_;
  Cycles credit_;
  bool done_ = false;
};

}  // namespace dlx
