// Writes the input's one puzzle as an exact-cover problem.
#include <dlx/sudoku/exact_cover.hpp>
#include <dlx/text.hpp>
#include <sstream>
#include <stdexcept>

#include "pipeline/jobs/jobs.hpp"

namespace dlx::batch {
namespace {

void refuse_several(std::uint64_t records) {
  if (records > 1) {
    throw std::runtime_error("export takes one puzzle, and the input has more than one record");
  }
}

void export_puzzle(const Chunk& chunk, Results& results) {
  std::ostringstream out;
  write_problem(out, to_exact_cover(chunk.puzzles(), 0, chunk.rules()));
  std::string_view lines = out.view();
  lines.remove_suffix(1);  // The pipeline ends the last line.
  results.add(0, {.verdict = Status::exported, .text = lines});
}

}  // namespace

Job export_job(Options& options) {
  options.format = Format::line;
  options.threads = 1;
  // The minimum chunk size puts a second record in the first chunk, so it is refused before any output.
  return {.min_chunk_size = 256,
          .end = [](const Summary& summary) { refuse_several(summary.records); },
          .make_worker = [records = std::make_shared<std::uint64_t>()](const sudoku::Rules&) -> Worker {
            return [records](const Chunk& chunk, Results& results) {
              refuse_several(*records += chunk.size() + chunk.found()->malformed.size());
              export_puzzle(chunk, results);
            };
          },
          .own_rules = OwnRules::any};
}

Summary export_file(const Options& options) {
  Options plain = options;
  const Job job = export_job(plain);
  return run(job, plain);
}

}  // namespace dlx::batch
