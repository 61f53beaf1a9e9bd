#include "count/product.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace dlx {
namespace {

/// With no more options than this, any search is quick, and the plainest is the quickest to set up.
constexpr std::size_t tiny_factor = 12;

/// In pairs, so that few of the multiplications are long.
Count product_of(std::span<const Count> counts) {
  if (counts.size() == 1) return counts.front();
  Count product = product_of(counts.first(counts.size() / 2));
  return product *= product_of(counts.subspan(counts.size() / 2));
}

class Multiplication {
 public:
  Multiplication(Factors& factors, const SolverOptions& options, Run& run)
      : factors_(factors), options_(options), run_(run) {}

  Count count(const Subproblem& part, const std::function<Count(const Subproblem&)>& count_whole) {
    std::vector<std::size_t> order(factors_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t factor) { return factors_[factor].size(); });
    const bool one_dominates = 2 * factors_[order.back()].size() > factors_.option_count();
    if (one_dominates) order.pop_back();

    // A factor without a solution must show before the count of another begins, which may never end.
    Subproblem pinned = part;
    for (const std::size_t factor : order) {
      if (!one_dominates && factors_[factor].size() <= tiny_factor) {
        counts_.push_back(count_of(factor));
        if (counts_.back() == 0) return 0;
        continue;
      }
      const std::optional<Solution> solution = ask(factor, [](Solver& solver) { return solver.first(); });
      if (!solution) return 0;
      if (one_dominates) pin(factors_[factor], *solution, pinned);
      uncounted_.push_back(factor);
    }
    if (one_dominates && counts_.emplace_back(count_whole(pinned)) == 0) return 0;
    for (const std::size_t factor : uncounted_) counts_.push_back(count_of(factor));
    return product_of(counts_);
  }

 private:
  static void pin(std::span<const Option> options, const Solution& solution, Subproblem& part) {
    for (Option place = 0; place < options.size(); ++place) {
      (std::ranges::binary_search(solution, place) ? part.forced : part.excluded).push_back(options[place]);
    }
  }

  Count count_of(std::size_t factor) {
    if (factors_.is_one_choice(factor)) return factors_[factor].size();
    return ask(factor, [](Solver& solver) { return solver.count(); });
  }

  template <class Question>
  std::invoke_result_t<Question, Solver&> ask(std::size_t factor, Question question) {
    const SolverOptions plain{.search = Search::links, .memo_bytes = 0};
    Solver solver(factors_.pose(factors_[factor]), factors_[factor].size() <= tiny_factor ? plain : options_);
    solver.set_limits(run_.limits_left());
    try {
      auto answer = question(solver);
      run_.absorb(solver.statistics());
      return answer;
    } catch (const Interrupted&) {
      run_.absorb(solver.statistics());
      throw;
    }
  }

  Factors& factors_;
  const SolverOptions& options_;
  Run& run_;
  std::vector<Count> counts_;
  std::vector<std::size_t> uncounted_;
};

}  // namespace

Count count_by_factors(Factors& factors, const Subproblem& part, const SolverOptions& options, Run& run,
                       const std::function<Count(const Subproblem&)>& count_whole) {
  return Multiplication(factors, options, run).count(part, count_whole);
}

}  // namespace dlx
