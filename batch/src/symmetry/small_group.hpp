// A problem's symmetries, if they are few enough to list, and the classes of solutions under them.
#pragma once

#include <algorithm>
#include <dlx/solver.hpp>
#include <functional>
#include <numeric>
#include <set>
#include <stdexcept>
#include <vector>

#include "symmetry/option_sets.hpp"
#include "symmetry/problem_graph.hpp"

namespace dlx::batch {

/// Holds what each symmetry does to the options. Symmetries that differ only on items are one element here.
class SmallGroup {
 public:
  using Permutation = std::vector<Option>;

  /// Finds the problem's group, unless its `elements` are given. Throws std::length_error if it is beyond
  /// nauty's reach.
  SmallGroup(const Problem& problem, const std::vector<Permutation>& elements, const Limits& limits)
      : problem_(problem), size_(elements.size()), generators_(elements) {
    const auto keep = [&](std::span<const int> images) {
      if (generators_.size() < max_generators && !std::ranges::is_sorted(images)) {
        generators_.emplace_back(images.begin(), images.end());
      }
    };
    if (elements.empty()) size_ = ProblemGraph(problem).require_group({.on_generator = keep}, limits).size;
    if (generators_.size() < max_generators) list_elements();
    if (!elements.empty() && elements_.size() != elements.size()) {
      throw std::invalid_argument("the symmetries must form a group of fewer than 100");
    }
    if (is_listed()) choose_leading_item();
  }

  /// The number of symmetries, however many there are.
  [[nodiscard]] const Count& size() const { return size_; }

  /// If not, no member below may be called.
  [[nodiscard]] bool is_listed() const { return !elements_.empty(); }

  /// By Burnside's lemma, the number of classes is the mean number of solutions that a symmetry fixes. The
  /// identity fixes all `solutions`. For the others, `count` is given a smaller problem.
  [[nodiscard]] Count count_classes(const Count& solutions,
                                    const std::function<Count(const Problem&)>& count) const {
    if (solutions == 0) return 0;
    Count fixed = solutions;
    std::set<Permutation> seen{elements_.front()};
    for (const Permutation& element : elements_) {
      if (!seen.insert(element).second) continue;
      std::vector<Permutation> conjugates{element};  // They fix equally many solutions.
      for (std::size_t next = 0; next < conjugates.size(); ++next) {
        for (const Permutation& generator : generators_) {
          Permutation conjugate(element.size());
          for (Option option = 0; option < element.size(); ++option) {
            conjugate[generator[option]] = generator[conjugates[next][option]];
          }
          if (seen.insert(conjugate).second) conjugates.push_back(std::move(conjugate));
        }
      }
      fixed += count(solutions_fixed_by(element)) *= conjugates.size();
    }
    return divide_exactly(fixed, elements_.size());
  }

  /// True for exactly one solution of each class. The solution must be sorted.
  [[nodiscard]] bool is_representative(SolutionView solution) const {
    // An option with the leading item sorts before all others.
    const auto key_under = [&](const Permutation& images, std::vector<Option>& key) {
      key.clear();
      for (const Option option : solution) {
        key.push_back(images[option] + (has_leading_item_[images[option]] ? 0 : 1U << 31));
      }
      std::ranges::sort(key);
    };
    std::vector<Option> own;
    std::vector<Option> image;
    key_under(elements_.front(), own);
    return std::ranges::none_of(std::span(elements_).subspan(1), [&](const Permutation& images) {
      key_under(images, image);
      return image < own;
    });
  }

  /// The problem, but with those options emptied that are plainly in no representative.
  [[nodiscard]] Problem problem_of_representatives() const {
    ProblemBuilder builder = items_only();
    for (Option option = 0; option < problem_.option_count(); ++option) {
      builder.add_option(cannot_lead_[option] ? std::span<const Use>() : problem_.uses(option));
    }
    return builder.build();
  }

 private:
  static constexpr std::size_t max_elements = 5040;
  static constexpr std::size_t max_generators = 100;
  static constexpr std::size_t max_images = 1 << 24;

  static Count divide_exactly(const Count& dividend, std::size_t divisor) {
    std::string digits = dividend.to_string();
    std::size_t remainder = 0;
    for (char& digit : digits) {
      remainder = 10 * remainder + static_cast<std::size_t>(digit - '0');
      digit = static_cast<char>('0' + remainder / divisor);
      remainder %= divisor;
    }
    return Count::parse(digits).value_or(0);
  }

  [[nodiscard]] ProblemBuilder items_only() const {
    ProblemBuilder builder;
    for (Item item = 0; item < problem_.item_count(); ++item) {
      problem_.is_primary(item) ? builder.add_primary({}, problem_.multiplicity(item))
                                : builder.add_secondary();
    }
    return builder;
  }

  void list_elements() {
    Permutation& identity = elements_.emplace_back(problem_.option_count());
    std::iota(identity.begin(), identity.end(), 0);
    std::set<Permutation> seen{elements_.front()};
    for (std::size_t next = 0; next < elements_.size(); ++next) {
      for (const Permutation& generator : generators_) {
        Permutation product = elements_[next];
        for (Option& option : product) option = generator[option];
        if (seen.insert(product).second) elements_.push_back(std::move(product));
      }
      if (elements_.size() >
          std::clamp<std::size_t>(max_images / (1 + problem_.option_count()), 48, max_elements)) {
        elements_ = {};
      }
    }
  }

  /// The item, among those that are covered once, for which the fewest of its options can lead.
  void choose_leading_item() {
    const std::vector<std::vector<Option>> options_of = options_by_item(problem_);
    std::vector<Option> leaders;
    std::span<const Option> best;
    std::vector<bool> is_own(problem_.option_count());
    for (Item item = 0; item < options_of.size(); ++item) {
      const std::vector<Option>& options = options_of[item];
      if (problem_.multiplicity(item) != Multiplicity{} || options.empty()) continue;
      for (const Option option : options) is_own[option] = true;
      std::vector<Option> least = options;
      for (const Permutation& images : elements_) {
        if (!std::ranges::all_of(options, [&](Option option) { return is_own[images[option]]; })) continue;
        std::erase_if(least, [&](Option option) { return images[option] < option; });
      }
      for (const Option option : options) is_own[option] = false;
      const auto score = std::pair(least.size() * best.size(), options.size());
      if (!best.empty() && score >= std::pair(leaders.size() * options.size(), best.size())) continue;
      best = options;
      leaders = std::move(least);
    }
    for (const Option option : best) is_own[option] = true;
    has_leading_item_ = cannot_lead_ = is_own;
    for (const Option option : leaders) cannot_lead_[option] = false;
  }

  /// Such a solution is made of whole cycles of the symmetry, so each cycle becomes one option.
  [[nodiscard]] Problem solutions_fixed_by(const Permutation& symmetry) const {
    ProblemBuilder builder = items_only();
    std::vector<bool> is_seen(symmetry.size());
    for (Option first = 0; first < symmetry.size(); ++first) {
      std::vector<Option> cycle;
      for (Option option = first; !is_seen[option]; option = symmetry[option]) {
        is_seen[option] = true;
        cycle.push_back(option);
      }
      const auto covered = coverage_of(problem_, cycle);
      if (cycle.empty() || !covered) continue;
      // An option covers an item only once. Each further time needs an option of its own, which a new item
      // forces unless the cycle is left out.
      std::vector<Use> uses;
      std::vector<Use> left_out;
      for (const auto& [item, coverage] : *covered) {
        uses.emplace_back(item, coverage.colour);
        for (std::uint32_t time = 1; time < coverage.times; ++time) {
          builder.add_option({item, left_out.emplace_back(builder.add_primary())});
        }
      }
      if (!left_out.empty()) {
        left_out.push_back(uses.emplace_back(builder.add_primary()));
        builder.add_option(std::span<const Use>(left_out));
      }
      builder.add_option(std::span<const Use>(uses));
    }
    return builder.build();
  }

  Problem problem_;
  Count size_;
  std::vector<Permutation> generators_;
  std::vector<Permutation> elements_;

  /// A representative is least in its class: first by its option for one item, and then by all its options.
  std::vector<bool> has_leading_item_;
  std::vector<bool> cannot_lead_;  ///< Whether a symmetry that fixes the item maps the option to a lower one.
};

}  // namespace dlx::batch
