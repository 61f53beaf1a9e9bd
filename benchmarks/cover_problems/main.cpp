// Writes the benchmark problems into a folder, in Knuth's format, and those with structure into structure/
// within it. Each file opens with a comment such as "| queens-14: 365596 solutions". That ends in "(held
// out)" if the searches were not tuned on it, and says "classes" for a count up to symmetry. The problems for
// a first solution go into first/, each also as CNF.
#include <dlx/text.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "cnf.hpp"
#include "cover_problems.hpp"

namespace {

void write_file(const std::filesystem::path& folder, std::string_view name, const std::string& count,
                const dlx::Problem& problem) {
  std::filesystem::create_directories(folder);
  const auto path = folder / (std::string(name) + ".dlx");
  std::ofstream file(path);
  file << "| " << name << ": " << count << '\n';
  dlx::write_problem(file, problem);
  if (!file.flush()) throw std::runtime_error("cannot write " + path.string());
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: make_cover_problems FOLDER");
  const std::filesystem::path folder = argv[1];
  for (const auto& [name, make, solutions, held_out] : dlx::problems::catalogue()) {
    write_file(folder, name, std::to_string(solutions) + (held_out ? " solutions (held out)" : " solutions"),
               make());
  }
  for (const auto& [name, make, solutions, up_to_symmetry] : dlx::problems::structured_catalogue()) {
    write_file(folder / "structure", name,
               std::string(solutions) + (up_to_symmetry ? " classes" : " solutions"), make());
  }
  for (const auto& [name, make, has_solution] : dlx::problems::decision_catalogue()) {
    const dlx::Problem problem = make();
    write_file(folder / "first", name, has_solution ? "1 solution" : "no solution", problem);
    std::ofstream file(folder / "first" / (std::string(name) + ".cnf"));
    dlx::problems::Cnf(problem).write(file);
    if (!file.flush()) throw std::runtime_error("cannot write the CNF of " + std::string(name));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
