// Checks a refutation in integers, and puts it into words.
#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

#include "infeasible/prover.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

std::string list_items(const Model& model, std::span<const Item> items) {
  constexpr std::size_t most_named = 8;
  std::string text;
  for (const Item item : items.first(std::min(items.size(), most_named))) {
    const std::string& name = model.items[item].name;
    text += text.empty() ? "" : ", ";
    text += name.empty() ? "item " + std::to_string(item) : quote(name);
  }
  if (items.size() > most_named) text += " and " + std::to_string(items.size() - most_named) + " more";
  return text;
}

std::string list_weights(const Model& model, std::span<const std::int32_t> weights) {
  constexpr std::size_t most_lines = 12;
  std::map<std::int32_t, std::vector<Item>, std::greater<>> items_by_weight;
  for (Item item = 0; item < weights.size(); ++item) {
    if (weights[item] != 0) items_by_weight[weights[item]].push_back(item);
  }
  std::string text;
  std::size_t lines = 0;
  for (const auto& [weight, items] : items_by_weight) {
    if (lines++ == most_lines) {
      return text + "  and " + std::to_string(items_by_weight.size() - most_lines) + " more weights\n";
    }
    text += "  " + std::to_string(weight) + " for " + list_items(model, items) + '\n';
  }
  return text;
}

/// The explanation for a proof that only counts items, and so needs no talk of weights. Otherwise empty.
std::string explain_by_counting(const Model& model, std::span<const std::int32_t> weights,
                                const WeightTotals& totals) {
  std::vector<Item> needed;
  std::vector<Item> scarce;
  bool all_once = true;
  for (Item item = 0; item < weights.size(); ++item) {
    if (weights[item] == 0) continue;
    const auto [min, max] = model.items[item].multiplicity;
    all_once &= (weights[item] == 1 && min == 1) || (weights[item] == -1 && max == 1);
    (weights[item] > 0 ? needed : scarce).push_back(item);
  }
  if (needed.size() == 1 && scarce.empty()) {
    const std::size_t options = model.options_of[needed[0]].size();
    const std::string times = std::to_string(model.items[needed[0]].multiplicity.min);
    if (options == 0) return "A solution must cover " + list_items(model, needed) + ", but no option does.\n";
    return "A solution needs " + times + " options that cover " + list_items(model, needed) +
           ", but the problem has only " + std::to_string(options) + ".\n";
  }
  if (!all_once || totals.options != 0 || scarce.empty() || scarce.size() >= needed.size()) return {};
  const std::string start = "These " + std::to_string(needed.size()) +
                            " items must be covered: " + list_items(model, needed) + ".\n";
  if (scarce.size() == 1) {
    return start + "But each of them needs its own option with " + list_items(model, scarce) +
           ", which can be used only once.\n";
  }
  return start + "But covering each of them uses up one of these " + std::to_string(scarce.size()) + ": " +
         list_items(model, scarce) + ".\nEach of those can be used only once, so there are not enough.\n";
}

std::string explain_by_weights(const Model& model, const Refutation& refutation, const WeightTotals& totals) {
  const std::string items = decimal_text(totals.items, 0);
  const std::string modulus = std::to_string(refutation.modulus);
  std::string text =
      "To see why there is no solution, give these weights to the items, and 0 to all others:\n";
  text += list_weights(model, refutation.weights);
  text += model.item_colour_count > 1 ? "Add up the items that each option uses without a colour: "
                                      : "Add up the items of each option: ";
  if (refutation.modulus != 0) {
    return text + "every option weighs a multiple of " + modulus +
           ".\nBut a solution's options must add up to " + items +
           " to cover the items, and that is no multiple of " + modulus + ".\n";
  }
  text += totals.options == 0 ? "no option weighs more than 0"
                              : "no set of options weighs more than " + decimal_text(totals.options, 0);
  return text + ".\nBut a solution's options must add up to at least " + items + " to cover the items.\n";
}

}  // namespace

std::optional<WeightTotals> check_refutation(const Model& model, const Refutation& refutation) {
  const auto& [weights, modulus] = refutation;
  if (weights.size() != model.items.size()) return std::nullopt;
  WeightTotals totals;
  for (Item item = 0; item < weights.size(); ++item) {
    const auto [min, max] = model.items[item].multiplicity;
    if (modulus != 0 && min != max && weights[item] != 0) return std::nullopt;
    const std::size_t most = std::min<std::size_t>(max, model.options_of[item].size());
    totals.items += Int128{weights[item]} * (weights[item] > 0 || modulus != 0 ? min : most);
  }
  if (modulus == 0 ? totals.items <= 0 : totals.items % modulus == 0) return std::nullopt;
  for (const Option option : model.usable) {
    std::int64_t weight = 0;
    for (const Use use : model.uses[option]) weight += use.colour == no_colour ? weights[use.item] : 0;
    if (modulus == 0) totals.options += std::max<std::int64_t>(weight, 0);
    if (modulus == 0 ? totals.options >= totals.items : weight % modulus != 0) return std::nullopt;
  }
  return totals;
}

std::string explain(const Problem& problem, const Refutation& refutation) {
  const Model& model = Model::of(problem);
  const std::optional<WeightTotals> totals = check_refutation(model, refutation);
  if (!totals) throw std::invalid_argument("these weights do not prove that the problem has no solution");
  const std::string text =
      refutation.modulus == 0 ? explain_by_counting(model, refutation.weights, *totals) : "";
  const bool has_closed =
      std::ranges::any_of(model.items, [](const auto& item) { return item.multiplicity.max == 0; });
  return (has_closed ? "Leave out every option with an item that must never be covered.\n" : "") +
         (text.empty() ? explain_by_weights(model, refutation, *totals) : text);
}

}  // namespace dlx
