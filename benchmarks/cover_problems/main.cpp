// Writes the benchmark problems into a folder, in Knuth's format. Each file opens with a comment such as
// "| queens-14: 365596 solutions", which ends in "(held out)" if the searches were not tuned on it.
#include <dlx/text.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "cover_problems.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make_cover_problems FOLDER");
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder);
  for (const auto& [name, make, solutions, held_out] : dlx::problems::catalogue()) {
    const auto path = folder / (std::string(name) + ".dlx");
    std::ofstream file(path);
    file << "| " << name << ": " << solutions << " solutions" << (held_out ? " (held out)\n" : "\n");
    dlx::write_problem(file, make());
    if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
