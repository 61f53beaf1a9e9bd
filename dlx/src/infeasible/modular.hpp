// Refutes problems by parity and divisibility.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "infeasible/prover.hpp"

namespace dlx {

/// Gaussian elimination, modulo one prime power after another. A weighting gives a weight to each item whose
/// multiplicity is exact. The method keeps a set of weightings that generates all those under which every
/// option so far weighs 0. After the last option, any of them under which a solution does not weigh 0 is a
/// refutation.
class ModularProof {
 public:
  ModularProof(const Model& model, SearchContext& context)
      : model_(model), context_(context), places_(model.items.size(), max_exact_items) {
    for (Item item = 0; item < model.items.size(); ++item) {
      if (model.items[item].multiplicity.min != model.items[item].multiplicity.max) continue;
      places_[item] = static_cast<std::uint32_t>(exact_.size());
      exact_.push_back(item);
    }
    if (!exact_.empty() && exact_.size() <= max_exact_items) moduli_ = every_modulus;
  }

  [[nodiscard]] bool is_exhausted() const { return moduli_.empty(); }

  std::optional<Refutation> step() {
    constexpr std::size_t options_in_a_step = 32;
    if (options_seen_ == 0) begin_modulus();
    const std::size_t end = std::min(options_seen_ + options_in_a_step, model_.usable.size());
    while (options_seen_ < end) eliminate(model_.usable[options_seen_++]);
    if (options_seen_ < model_.usable.size() && weightings_ > 0) return std::nullopt;
    std::optional<Refutation> refutation = conclude();
    moduli_ = moduli_.subspan(1);
    options_seen_ = 0;
    return refutation;
  }

 private:
  using Residue = std::uint8_t;

  /// A prime power finds every proof that its prime does, but a proof by the prime is easier to follow.
  static constexpr Residue every_modulus[] = {2, 3, 5, 7, 32, 27, 25};
  static constexpr std::size_t largest_modulus = 32;

  /// The memory that is needed is the square of this.
  static constexpr std::size_t max_exact_items = 4096;

  /// Subtracting the modulus from a smaller sum wraps around, so the minimum is the remainder. This
  /// vectorises.
  static void add_residues(const Residue* a, const Residue* b, Residue* sums, std::size_t count,
                           Residue modulus) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto sum = static_cast<Residue>(a[i] + b[i]);
      sums[i] = std::min(sum, static_cast<Residue>(sum - modulus));
    }
  }

  void begin_modulus() {
    weightings_ = exact_.size();
    weights_.assign(weightings_ * weightings_, 0);
    for (std::size_t place = 0; place < weightings_; ++place) weights_of(place)[place] = 1;
    context_.spend(static_cast<Ticks>(weights_.size() / 4));
  }

  void eliminate(Option option) {
    const Residue modulus = moduli_.front();
    sums_.assign(weightings_, 0);
    for (const Item item : model_.required_items[option]) {
      if (places_[item] >= exact_.size()) continue;
      add_residues(sums_.data(), weights_of(places_[item]), sums_.data(), weightings_, modulus);
    }
    context_.spend(
        static_cast<Ticks>(model_.required_items[option].size() * (20 + weightings_ / 8) + 2 * weightings_));

    // The pivot's sum has the fewest factors of the prime, so that it divides all the others.
    std::size_t pivot = 0;
    int divisor = modulus;
    for (std::size_t i = 0; i < weightings_ && divisor > 1; ++i) {
      if (sums_[i] % divisor == 0) continue;
      pivot = i;
      divisor = std::gcd(sums_[i], modulus);
    }
    if (divisor == modulus) return;

    // Each sum becomes the multiple of the pivot's weighting that cancels it. The pivot's own is the least
    // that does so without cancelling the whole weighting, if there is any.
    std::array<Residue, largest_modulus> cancelling{};
    for (int times = modulus - 1; times > 0; --times) {
      cancelling[(modulus - times * sums_[pivot] % modulus) % modulus] = static_cast<Residue>(times);
    }
    cancelling[0] = 0;
    for (Residue& sum : sums_) sum = cancelling[sum];
    sums_[pivot] = static_cast<Residue>(modulus / divisor - 1);
    add_multiples(pivot);
    if (divisor > 1) return;
    --weightings_;
    for (std::size_t place = 0; place < exact_.size(); ++place) {
      weights_of(place)[pivot] = weights_of(place)[weightings_];
    }
  }

  /// Adds to each weighting the pivot's, as many times as `sums_` says.
  void add_multiples(std::size_t pivot) {
    const Residue modulus = moduli_.front();
    const auto multiple = [&](std::size_t times) { return multiples_.data() + times * weightings_; };
    multiples_.assign(modulus * weightings_, 0);
    for (std::size_t times = 1; times < modulus; ++times) {
      add_residues(multiple(times - 1), sums_.data(), multiple(times), weightings_, modulus);
    }
    std::size_t additions = modulus;
    for (std::size_t place = 0; place < exact_.size(); ++place) {
      Residue* const weights = weights_of(place);
      if (weights[pivot] == 0) continue;
      add_residues(weights, multiple(weights[pivot]), weights, weightings_, modulus);
      ++additions;
    }
    context_.spend(static_cast<Ticks>(10 * exact_.size() + additions * (20 + weightings_ / 8)));
  }

  [[nodiscard]] std::optional<Refutation> conclude() const {
    const std::uint32_t modulus = moduli_.front();
    context_.spend(static_cast<Ticks>(10 * weightings_ * exact_.size()));
    for (std::size_t weighting = 0; weighting < weightings_; ++weighting) {
      const auto weight_at = [&](std::size_t place) { return weights_[place * exact_.size() + weighting]; };
      std::uint64_t total = 0;
      for (std::size_t place = 0; place < exact_.size(); ++place) {
        total += std::uint64_t{weight_at(place)} * model_.items[exact_[place]].multiplicity.min;
      }
      if (total % modulus == 0) continue;

      // The same argument in smaller numbers: the least modulus that shows it, without common factors.
      std::uint32_t least = 2;
      while (modulus % least != 0 || total % least == 0) ++least;
      std::uint32_t common = least;
      for (std::size_t place = 0; place < exact_.size(); ++place) common = std::gcd(common, weight_at(place));
      Refutation refutation{std::vector<std::int32_t>(model_.items.size()), least / common};
      for (std::size_t place = 0; place < exact_.size(); ++place) {
        refutation.weights[exact_[place]] = static_cast<std::int32_t>(weight_at(place) % least / common);
      }
      return refutation;
    }
    return std::nullopt;
  }

  /// One item's weight in each weighting.
  Residue* weights_of(std::size_t place) { return weights_.data() + place * exact_.size(); }

  const Model& model_;
  SearchContext& context_;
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
