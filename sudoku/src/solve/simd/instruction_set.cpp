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

simd::InstructionSet in_use() { return simd::usable_instruction_sets()[index_in_use]; }

}  // namespace

std::unique_ptr<simd::Kernel> simd::make_kernel(const Rules& rules) { return in_use().make_kernel(rules); }

std::vector<std::string_view> instruction_sets() {
  std::vector<std::string_view> names;
  for (const simd::InstructionSet& set : simd::usable_instruction_sets()) names.push_back(set.name);
  return names;
}

std::string_view instruction_set() { return in_use().name; }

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
