// Which instruction set new solvers use.
#include <algorithm>
#include <atomic>
#include <cctype>
#include <dlx/sudoku/solver.hpp>
#include <stdexcept>
#include <string>

#include "solve/simd/kernel.hpp"

namespace dlx::sudoku {
namespace {

std::atomic<std::size_t> index_in_use = 0;

}  // namespace

std::unique_ptr<simd::Kernel> simd::make_kernel(const Rules& rules) {
  const std::vector<InstructionSet> sets = usable_instruction_sets();
  std::unique_ptr<Kernel> kernel;
  for (std::size_t index = index_in_use; !kernel; ++index) kernel = sets.at(index).make_kernel(rules);
  return kernel;
}

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const simd::InstructionSet& set : simd::usable_instruction_sets()) names.push_back(set.name);
  return names;
}

std::string_view instruction_set() { return simd::usable_instruction_sets()[index_in_use].name; }

void use_instruction_set(std::string_view name) {
  const auto same_letter = [](unsigned char asked, char offered) { return std::tolower(asked) == offered; };
  const auto names = instruction_sets();
  std::string offered;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (std::ranges::equal(name, names[index], same_letter)) {
      index_in_use = index;
      return;
    }
    offered.append(" ").append(names[index]);
  }
  throw std::invalid_argument("instruction set '" + std::string(name) +
                              "' is not available on this machine; choose from" + offered);
}

}  // namespace dlx::sudoku
