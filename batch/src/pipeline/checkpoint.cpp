// The file from which an exact-cover count resumes. docs/many-machines.md gives its format.
#include <algorithm>
#include <filesystem>
#include <sstream>
#include <stdexcept>
#include <unordered_map>

#include "parallel/cover/searches.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

constexpr std::string_view signature = "dlx checkpoint ";
constexpr std::string_view file_version = "1";

/// 64-bit FNV-1a.
class Digest {
 public:
  void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001B3; }

  void add_number(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(number >> shift));
  }

  [[nodiscard]] std::string text() const { return std::to_string(value_); }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

/// Of all that a count depends on, which leaves out names and costs. Colours go by the order of their first
/// use.
std::string digest_of(const Problem& problem) {
  Digest digest;
  digest.add_number(problem.item_count());
  for (Item item = 0; item < problem.item_count(); ++item) {
    digest.add_byte(problem.is_primary(item) ? 1 : 0);
    digest.add_number(problem.multiplicity(item).min);
    digest.add_number(problem.multiplicity(item).max);
  }
  std::unordered_map<Colour, Colour> ranks{{no_colour, no_colour}};
  for (Option option = 0; option < problem.option_count(); ++option) {
    digest.add_number(problem.uses(option).size());
    for (const Use use : problem.uses(option)) {
      const Colour rank = ranks.try_emplace(use.colour, static_cast<Colour>(ranks.size() - 1)).first->second;
      digest.add_number(std::uint64_t{use.item} << 32 | rank);
    }
  }
  return digest.text();
}

std::string checksum_line(std::string_view text) {
  Digest digest;
  for (const char byte : text) digest.add_byte(static_cast<std::uint8_t>(byte));
  return "checksum " + digest.text() + '\n';
}

std::string take_line(std::istream& in) {
  std::string line;
  std::getline(in, line);
  return line;
}

std::optional<Share> parse_share(const std::string& line, std::size_t option_count) {
  std::istringstream in(line);
  std::string word;
  Share share;
  if (!(in >> word >> share.parts) || word != "pending" || share.parts == 0) return std::nullopt;
  for (char sign = 0; in >> sign;) {
    Option option = 0;
    if (!(in >> option) || option >= option_count || (sign != '+' && sign != '-')) return std::nullopt;
    (sign == '+' ? share.part.forced : share.part.excluded).push_back(option);
  }
  return share;
}

class CheckpointFile {
 public:
  CheckpointFile(std::string path, const Problem& problem, Shard shard);

  /// Nothing if there is no file. Throws std::runtime_error, with the cause, if it cannot be used.
  [[nodiscard]] std::optional<CountState> load() const;

  /// Replaces the file atomically.
  void save(const CountState& state) const;

 private:
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string path_;
  std::size_t option_count_;
  std::string problem_line_;
  std::string shard_line_;
};

CheckpointFile::CheckpointFile(std::string path, const Problem& problem, Shard shard)
    : path_(std::move(path)),
      option_count_(problem.option_count()),
      problem_line_("problem " + digest_of(problem)),
      shard_line_("shard " + std::to_string(shard.index) + '/' + std::to_string(shard.count)) {}

void CheckpointFile::refuse(const std::string& cause) const {
  throw std::runtime_error(path_ + ": " + cause);
}

std::optional<CountState> CheckpointFile::load() const {
  if (path_ == "-") refuse("a checkpoint must be a file");
  if (!std::filesystem::exists(path_)) return std::nullopt;
  if (!std::filesystem::is_regular_file(path_)) refuse("a checkpoint must be a file");
  const std::string text = Input(path_).read_all();
  if (!text.starts_with(signature)) refuse("this is not a dlx checkpoint, or its start is damaged");

  const std::string body = text.substr(0, text.rfind("checksum "));
  std::istringstream in(body);
  if (take_line(in).substr(signature.size()) != file_version) {
    refuse("the checkpoint is damaged, or of a version that this release cannot read");
  }
  if (body + checksum_line(body) != text) refuse("the checkpoint is damaged: its checksum does not match");
  if (take_line(in) != problem_line_) refuse("the checkpoint is of a different problem");
  if (const std::string shard = take_line(in); shard != shard_line_) {
    refuse("the checkpoint is of " + shard + ", not " + shard_line_);
  }

  constexpr std::string_view label = "counted ";
  const std::string line = take_line(in);
  const auto counted = line.starts_with(label) ? Count::parse(line.substr(label.size())) : std::nullopt;
  if (!counted) refuse("the checkpoint is damaged: it has no count");
  CountState state{*counted, {}};
  for (std::string pending; std::getline(in, pending);) {
    std::optional<Share> share = parse_share(pending, option_count_);
    if (!share) refuse("the checkpoint is damaged: a subproblem cannot be read");
    state.pending.push_back(std::move(*share));
  }
  return state;
}

void CheckpointFile::save(const CountState& state) const {
  std::string text = std::string(signature) + std::string(file_version) + '\n' + problem_line_ + '\n' +
                     shard_line_ + "\ncounted " + state.counted.to_string() + '\n';
  for (const Share& share : state.pending) {
    text += "pending " + std::to_string(share.parts);
    for (const Option option : share.part.forced) text += " +" + std::to_string(option);
    for (const Option option : share.part.excluded) text += " -" + std::to_string(option);
    text += '\n';
  }
  Output output(path_);
  output.write(text + checksum_line(text));
  output.commit();
}

}  // namespace

// The one member that needs files, and so is in dlx::batch.
Count ParallelSolver::count(const std::optional<Checkpoint>& checkpoint) {
  if (!checkpoint) return count();
  if (!options_.solver.sums.empty()) throw std::invalid_argument("a checkpoint cannot record sums");
  Crew crew(problem_, options_, statistics_);
  const CheckpointFile file(checkpoint->path, problem_, options_.shard);
  const auto save = [&](const CountState& state) { file.save(state); };
  return resume_count(crew, file.load(), save, checkpoint->every);
}

}  // namespace dlx::batch
