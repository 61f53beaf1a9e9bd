#include "ops/dedup.hpp"

#include <dlx/sudoku/puzzle_view.hpp>
#include <dlx/sudoku/symmetry.hpp>

#include "ops/rules.hpp"

namespace dlx::batch::ops {
namespace {

constexpr std::uint64_t number_bits = (std::uint64_t{1} << 40) - 1;

std::uint64_t hash_of(const PackedGrid& canonical) {
  std::uint64_t hash = 0;
  for (const std::uint32_t row : canonical) {
    hash = (hash ^ row) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return hash;
}

constexpr std::uint64_t slot_of(std::size_t number, std::uint64_t hash) {
  return (hash & ~number_bits) | (number + 1);
}

constexpr std::size_t number_in(std::uint64_t slot) { return (slot & number_bits) - 1; }

PackedGrid pack(sudoku::GridView grid, sudoku::BoxShape box) {
  const int size = box.rows * box.columns;
  PackedGrid packed{};
  for (int row = 0; row < size; ++row) {
    for (const sudoku::Digit digit : grid.subspan(size * row, size)) packed[row] = 10 * packed[row] + digit;
  }
  packed[0] |= static_cast<std::uint32_t>(box.rows) << 30;
  packed[1] |= static_cast<std::uint32_t>(box.columns) << 30;
  return packed;
}

}  // namespace

std::size_t CanonicalSet::insert(const PackedGrid& canonical) {
  if (grids_.size() >= slots_.size() / 4 * 3) grow();
  const std::uint64_t hash = hash_of(canonical);
  std::uint64_t& slot = slot_for(canonical, hash);
  if (slot == 0) {
    grids_.push_back(canonical);
    slot = slot_of(grids_.size() - 1, hash);
  }
  return number_in(slot);
}

std::uint64_t& CanonicalSet::slot_for(const PackedGrid& canonical, std::uint64_t hash) {
  for (std::uint64_t probe = hash;; ++probe) {
    std::uint64_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == 0 || ((slot ^ hash) <= number_bits && grids_[number_in(slot)] == canonical)) return slot;
  }
}

void CanonicalSet::grow() {
  slots_.assign(2 * slots_.size(), 0);
  std::size_t number = 0;
  for (const PackedGrid& canonical : grids_) {
    const std::uint64_t hash = hash_of(canonical);
    slot_for(canonical, hash) = slot_of(number++, hash);
  }
}

PuzzleIdentifier::PuzzleIdentifier(const sudoku::Rules& rules)
    : box_(box_for_symmetry(rules)), solver_(rules) {}

std::vector<Identity> PuzzleIdentifier::identify(const sudoku::Puzzles& puzzles,
                                                 const sudoku::Grids& solutions) {
  std::vector<Identity> identities(puzzles.givens.size());
  if (!solutions.empty()) solver_.solve(puzzles, answers_);
  for (std::size_t index = 0; index < identities.size(); ++index) {
    identities[index].canonical = pack(canonical_form(puzzles.givens[index], box_), box_);
    if (solutions.empty() || answers_.outcomes[index].status == sudoku::Status::unique) continue;
    const sudoku::GridView solution = solutions[index];
    if (!puzzle_at(puzzles, index).allows(solution)) continue;
    // Full grids of 4x4 and 6x6 have only 2 and 49 forms, too few to tell puzzles apart.
    identities[index].solution =
        solver_.rules().classic() ? pack(sudoku::canonical_form(solution), box_) : pack(solution, box_);
  }
  return identities;
}

void Deduplicator::exclude(const Identity& puzzle) {
  insert(puzzle, Status::shared);
  excluded_count_ = grids_.size();
}

Status Deduplicator::add(const Identity& puzzle) { return insert(puzzle, Status::duplicate); }

Status Deduplicator::insert(const Identity& puzzle, Status repeat) {
  const std::size_t number = grids_.insert(puzzle.canonical);
  const bool is_new = number == needs_solution_.size();
  if (is_new) needs_solution_.push_back(puzzle.solution.has_value());
  if (puzzle.solution && needs_solution_[number]) {
    const auto [entry, is_first] = solutions_.try_emplace({number, *puzzle.solution}, repeat);
    return is_first ? Status::kept : entry->second;
  }
  return is_new ? Status::kept : number < excluded_count_ ? Status::shared : Status::duplicate;
}

}  // namespace dlx::batch::ops
