#include "infeasible/balance.hpp"

namespace dlx {

std::optional<Imbalance> imbalance_of(const Model& model, const Refutation& refutation) {
  const auto& [weights, modulus] = refutation;
  if (weights.size() != model.items.size()) return std::nullopt;
  Imbalance imbalance;
  for (Item item = 0; item < weights.size(); ++item) {
    const auto [min, max] = model.items[item].multiplicity;
    if (modulus != 0 && min != max && weights[item] != 0) return std::nullopt;
    const std::size_t most = std::min<std::size_t>(max, model.options_of[item].size());
    imbalance.items += Wide{weights[item]} * (weights[item] > 0 || modulus != 0 ? min : most);
  }
  if (modulus == 0 ? imbalance.items <= 0 : imbalance.items % modulus == 0) return std::nullopt;
  for (const Option option : model.usable) {
    std::int64_t weight = 0;
    for (const Use use : model.uses[option]) weight += use.colour == no_colour ? weights[use.item] : 0;
    if (modulus == 0) imbalance.options += std::max<std::int64_t>(weight, 0);
    if (modulus == 0 ? imbalance.options >= imbalance.items : weight % modulus != 0) return std::nullopt;
  }
  return imbalance;
}

}  // namespace dlx
