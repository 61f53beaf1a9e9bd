// Uses dlx::batch, and through it dlx::sudoku. Succeeds if every puzzle of the file has one solution.
#include <dlx/batch/files.hpp>

int main(int argc, char** argv) {
  const auto summary = dlx::batch::solve_files({.inputs = {argv + 1, argv + argc}, .output = "/dev/null"});
  return summary.records > 0 && summary.faults == 0 ? 0 : 1;
}
