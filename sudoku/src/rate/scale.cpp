#include "rate/scale.hpp"

#include <algorithm>
#include <array>

namespace dlx::sudoku {
namespace {

struct TechniqueEntry {
  std::string_view name;
  rate::Tenths rating;
};

/// In the order of `Technique`.
constexpr auto technique_table = std::to_array<TechniqueEntry>({
    {"none", 0},
    {"full-house", 10},
    {"hidden-single", 12},
    {"direct-pointing", 17},
    {"direct-claiming", 19},
    {"direct-hidden-pair", 20},
    {"naked-single", 23},
    {"direct-hidden-triple", 25},
    {"pointing", 26},
    {"claiming", 28},
    {"naked-pair", 30},
    {"x-wing", 32},
    {"hidden-pair", 34},
    {"naked-triple", 36},
    {"swordfish", 38},
    {"hidden-triple", 40},
    {"xy-wing", 42},
    {"xyz-wing", 44},
    {"unique-rectangle", 45},
    {"unique-loop", 46},
    {"naked-quad", 50},
    {"jellyfish", 52},
    {"hidden-quad", 54},
    {"bug", 56},
    {"aligned-pair", 62},
    {"x-cycle", 65},
    {"y-cycle", 65},
    {"x-chain", 66},
    {"mixed-cycle", 70},
    {"forcing-chain", 70},
    {"aligned-triple", 75},
    {"nishio", 75},
    {"multiple-chains", 80},
    {"dynamic-chains", 85},
    {"nested-chains", 90},
});
static_assert(technique_table.size() == static_cast<std::size_t>(Technique::nested_chains) + 1);

struct GradeEntry {
  std::string_view name;
  RatingRange ratings;
};

/// In the order of `Grade`.
constexpr auto grade_table = std::to_array<GradeEntry>(
    {{"easy", {0, 1.4}}, {"medium", {1.5, 2.4}}, {"hard", {2.5, 4.9}}, {"diabolical", {5.0}}});

}  // namespace

std::string_view to_string(Technique technique) {
  return technique_table.at(static_cast<std::size_t>(technique)).name;
}

std::string_view to_string(Grade grade) { return grade_table.at(static_cast<std::size_t>(grade)).name; }

RatingRange ratings_of(Grade grade) noexcept { return grade_table[static_cast<std::size_t>(grade)].ratings; }

Grade grade_of(double rating) {
  const auto is_reached = [&](const GradeEntry& grade) { return rating >= grade.ratings.lowest; };
  return static_cast<Grade>(std::count_if(grade_table.begin() + 1, grade_table.end(), is_reached));
}

namespace rate {

Tenths base_rating(Technique technique) {
  return technique_table[static_cast<std::size_t>(technique)].rating;
}

/// Below the unique rectangle each technique has one rating, except the hidden single, which has two.
bool has_rating_within(RatingRange range) {
  const Tenths hardest = base_rating(Technique::dynamic_chains) + largest_bonus;
  for (Tenths tenths = 0; tenths <= hardest; ++tenths) {
    const bool is_used = tenths >= base_rating(Technique::unique_rectangle) || tenths == single_in_a_line ||
                         std::ranges::count(technique_table, tenths, &TechniqueEntry::rating) > 0;
    if (is_used && range.lowest <= to_rating(tenths) && to_rating(tenths) <= range.highest) return true;
  }
  return false;
}

/// The first and last statements do not count. The bonus rises when the rest exceed 4, 6, 8, 12, 16, 24...
int longest_within(Tenths bonus) { return bonus < 0 ? 0 : 2 + ((bonus % 2 == 0 ? 4 : 6) << bonus / 2); }

Tenths length_bonus(int length) {
  Tenths bonus = 0;
  while (length > longest_within(bonus)) ++bonus;
  return bonus;
}

}  // namespace rate
}  // namespace dlx::sudoku
