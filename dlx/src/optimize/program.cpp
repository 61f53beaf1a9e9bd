#include "optimize/linear_program.hpp"

namespace dlx {

void Program::load(const Remainder& node, const Model& model, Run& run) {
  constexpr Equation none = std::numeric_limits<Equation>::max();
  std::vector<Equation> equation_of(node.rows().size(), none);
  rows.clear();
  targets.clear();
  for (Row row = 0; row < equation_of.size(); ++row) {
    if (!node.binds(row)) continue;
    equation_of[row] = static_cast<Equation>(rows.size());
    rows.push_back(row);
    targets.push_back(node.room(row));
  }

  options = node.position().live;
  entries.clear();
  costs.clear();
  for (const Option option : options) {
    for (const Row row : node.rows().of(option)) {
      if (equation_of[row] != none) entries.add(equation_of[row]);
    }
    entries.end_row();
    costs.push_back(model.costs[option]);
  }
  limits.assign(options.size(), 1);
  for (Equation equation = 0; equation < rows.size(); ++equation) {
    const std::uint32_t slack = targets[equation] - node.need(rows[equation]);
    if (slack == 0) continue;
    entries.add(equation);
    entries.end_row();
    costs.push_back(0);
    limits.push_back(slack);
  }
  run.spend(2 * pass_cycles());
}

}  // namespace dlx
