// Writes the problems with costs, and those without a solution, into a folder. They are in MPS, so that any
// solver of integer programs reads the same files. Each opens with a comment such as "* queens-24 2936",
// which gives the least cost, or "none".
#include <filesystem>
#include <fstream>
#include <iostream>

#include "costed_problems.hpp"

namespace {

/// The problem has no colours.
void write_mps(std::ostream& out, const dlx::Problem& problem) {
  out << "NAME dlx\nROWS\n N cost\n";
  for (dlx::Item item = 0; item < problem.item_count(); ++item) {
    const auto [min, max] = problem.multiplicity(item);
    out << (min == max ? " E r" : " L r") << item << '\n';
  }
  out << "COLUMNS\n all 'MARKER' 'INTORG'\n";
  for (dlx::Option option = 0; option < problem.option_count(); ++option) {
    out << " x" << option << " cost " << problem.cost(option) << '\n';
    for (const dlx::Use use : problem.uses(option)) out << " x" << option << " r" << use.item << " 1\n";
  }
  out << " all 'MARKER' 'INTEND'\nRHS\n";
  for (dlx::Item item = 0; item < problem.item_count(); ++item) {
    out << " rhs r" << item << ' ' << problem.multiplicity(item).max << '\n';
  }
  out << "RANGES\n";
  for (dlx::Item item = 0; item < problem.item_count(); ++item) {
    const auto [min, max] = problem.multiplicity(item);
    if (min != 0 && min != max) out << " range r" << item << ' ' << max - min << '\n';
  }
  out << "BOUNDS\n";
  for (dlx::Option option = 0; option < problem.option_count(); ++option) {
    out << " BV bound x" << option << '\n';
  }
  out << "ENDATA\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make_costed_problems FOLDER");
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (const auto& [name, make, least] : dlx::problems::costed_catalogue()) {
    const auto path = folder / (std::string(name) + ".mps");
    std::ofstream file(path);
    file << "* " << name << ' ' << (least ? std::to_string(*least) : "none") << '\n';
    write_mps(file, make());
    if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
