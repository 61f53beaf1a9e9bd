// The file from which an exact-cover count resumes. docs/many-machines.md gives its format.
#include <algorithm>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <unordered_map>

#include "parallel/cover/count.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

constexpr std::string_view signature = "dlx checkpoint ";

/// 64-bit FNV-1a.
class Fnv1aHash {
 public:
  void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3; }

  void add_number(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
  }

  [[nodiscard]] std::string text() const { return std::to_string(value_); }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

/// Hashes everything that a count depends on, which leaves out names and costs. Colours are numbered in the
/// order of their first use.
std::string hash_of_problem(const Problem& problem) {
  Fnv1aHash hash;
  hash.add_number(problem.item_count());
  for (Item item = 0; item < problem.item_count(); ++item) {
    hash.add_byte(problem.is_primary(item) ? 1 : 0);
    hash.add_number(problem.multiplicity(item).min);
    hash.add_number(problem.multiplicity(item).max);
  }
  std::unordered_map<Colour, Colour> ranks{{no_colour, no_colour}};
  for (Option option = 0; option < problem.option_count(); ++option) {
    hash.add_number(problem.uses(option).size());
    for (const Use use : problem.uses(option)) {
      const Colour rank = ranks.try_emplace(use.colour, static_cast<Colour>(ranks.size() - 1)).first->second;
      hash.add_number(std::uint64_t{use.item} << 32 | rank);
    }
  }
  return hash.text();
}

std::string checksum_line(std::string_view text) {
  Fnv1aHash hash;
  for (const char byte : text) hash.add_byte(static_cast<std::uint8_t>(byte));
  return "checksum " + hash.text() + '\n';
}

std::string take_line(std::istream& in) {
  std::string line;
  std::getline(in, line);
  return line;
}

std::optional<PendingCount> parse_pending(const std::string& line, std::size_t option_count) {
  std::istringstream in(line);
  std::string word;
  PendingCount task;
  if (!(in >> word >> task.denominator) || word != "pending" || task.denominator == 0) return std::nullopt;
  if ((in >> std::ws).peek() == '*') {
    const std::optional<Count> weight = in >> word ? Count::parse(word.substr(1)) : std::nullopt;
    if (!weight) return std::nullopt;
    task.term.weight = *weight;
  }
  for (char sign = 0; in >> sign;) {
    Option option = 0;
    if (!(in >> option) || option >= option_count || (sign != '+' && sign != '-')) return std::nullopt;
    (sign == '+' ? task.term.part.forced : task.term.part.excluded).push_back(option);
  }
  return task;
}

class CheckpointFile {
 public:
  CheckpointFile(std::string path, const Problem& problem, Shard shard)
      : path_(std::move(path)),
        option_count_(problem.option_count()),
        problem_line_("problem " + hash_of_problem(problem)),
        shard_line_("shard " + std::to_string(shard.index) + '/' + std::to_string(shard.count)) {}

  /// Returns nothing if there is no file. Throws std::runtime_error if the file cannot be used.
  [[nodiscard]] std::optional<CountState> load() const {
    if (path_ == "-") refuse("a checkpoint must be a regular file");
    if (!std::filesystem::exists(path_)) return std::nullopt;
    if (!std::filesystem::is_regular_file(path_)) refuse("a checkpoint must be a regular file");
    const std::string text = Input(path_).read_all();
    if (!text.starts_with(signature)) refuse("this is not a dlx checkpoint, or its start is damaged");

    const std::string body = text.substr(0, text.rfind("checksum "));
    std::istringstream in(body);
    if (const std::string version = take_line(in).substr(signature.size());
        version != "1" && version != "2") {
      refuse("the checkpoint is damaged, or of a version that this release cannot read");
    }
    if (body + checksum_line(body) != text) refuse_damaged("its checksum does not match");
    if (take_line(in) != problem_line_) {
      refuse("the checkpoint is of a different problem: choose another file, or delete it to start again");
    }
    if (const std::string shard = take_line(in); shard != shard_line_) {
      refuse("the checkpoint is of " + shard + ", not " + shard_line_);
    }

    constexpr std::string_view label = "counted ";
    const std::string line = take_line(in);
    const auto counted = line.starts_with(label) ? Count::parse(line.substr(label.size())) : std::nullopt;
    if (!counted) refuse_damaged("it has no count");
    CountState state{*counted, {}};
    for (std::string pending; std::getline(in, pending);) {
      std::optional<PendingCount> task = parse_pending(pending, option_count_);
      if (!task) refuse_damaged("a subproblem cannot be read");
      state.pending.push_back(std::move(*task));
    }
    return state;
  }

  /// Replaces the file atomically.
  void save(const CountState& state) const {
    // Version 2 differs only in having weights.
    const bool has_weights =
        std::ranges::any_of(state.pending, [](const PendingCount& task) { return task.term.weight != 1; });
    std::string text = std::string(signature) + (has_weights ? "2\n" : "1\n") + problem_line_ + '\n' +
                       shard_line_ + "\ncounted " + state.counted.to_string() + '\n';
    for (const PendingCount& task : state.pending) {
      text += "pending " + std::to_string(task.denominator);
      if (task.term.weight != 1) text += " *" + task.term.weight.to_string();
      for (const Option option : task.term.part.forced) text += " +" + std::to_string(option);
      for (const Option option : task.term.part.excluded) text += " -" + std::to_string(option);
      text += '\n';
    }
    write_whole_output(path_, text + checksum_line(text));
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { throw std::runtime_error(path_ + ": " + cause); }
  [[noreturn]] void refuse_damaged(const std::string& detail) const {
    refuse("the checkpoint is damaged (" + detail + "): restore it, or delete it to start again");
  }

  std::string path_;
  std::size_t option_count_;
  std::string problem_line_;
  std::string shard_line_;
};

}  // namespace

// This member needs files, so it is in dlx::batch and not in dlx::parallel.
Count ParallelSolver::count(const std::optional<Checkpoint>& checkpoint) {
  if (!checkpoint) return count();
  if (!options_.solver.sums.empty()) {
    throw std::invalid_argument("a problem with sum constraints cannot be counted with a checkpoint");
  }
  SolverPool pool(problem_, options_, statistics_);
  const CheckpointFile file(checkpoint->path, restricted(problem_, options_.part), options_.shard);
  const auto save = [&](const CountState& state) { file.save(state); };
  return count_solutions_or_classes(pool, {file.load(), save, checkpoint->every}, symmetries_);
}

}  // namespace dlx::batch
