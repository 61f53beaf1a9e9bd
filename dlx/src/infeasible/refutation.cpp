// Checks a refutation in integers, and puts it into words.
#include <map>
#include <stdexcept>

#include "infeasible/prover.hpp"
#include "util/quote.hpp"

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

std::string conclude(const WeightTotals& totals, std::uint32_t modulus) {
  const auto text_of = [](Int128 number) { return decimal_text(number, 0); };
  if (modulus != 0) {
    return "Then every option weighs a multiple of " + std::to_string(modulus) + ", but a solution weighs " +
           text_of(totals.items) + ".\n";
  }
  const std::string options = totals.options == 0
                                  ? "no option weighs more than 0"
                                  : "no set of options weighs more than " + text_of(totals.options);
  return "Then " + options + ", but a solution weighs at least " + text_of(totals.items) + ".\n";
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
  if (!totals) throw std::invalid_argument("these weights do not refute the problem");
  return "Give the items these weights, and the rest 0:\n" + list_weights(model, refutation.weights) +
         conclude(*totals, refutation.modulus);
}

}  // namespace dlx
