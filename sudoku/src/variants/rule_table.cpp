// The list of all rules, and the functions that look rules up in it.

#include "variants/read/errors.hpp"
#include "variants/rules/all_different.hpp"
#include "variants/rules/arrow.hpp"
#include "variants/rules/between.hpp"
#include "variants/rules/cage.hpp"
#include "variants/rules/chess.hpp"
#include "variants/rules/diagonal.hpp"
#include "variants/rules/disjoint_sets.hpp"
#include "variants/rules/double_arrow.hpp"
#include "variants/rules/entropic.hpp"
#include "variants/rules/extremes.hpp"
#include "variants/rules/greater_than.hpp"
#include "variants/rules/indexing.hpp"
#include "variants/rules/kropki.hpp"
#include "variants/rules/little_killer.hpp"
#include "variants/rules/lockout.hpp"
#include "variants/rules/modular.hpp"
#include "variants/rules/palindrome.hpp"
#include "variants/rules/parity.hpp"
#include "variants/rules/pill_arrow.hpp"
#include "variants/rules/quad.hpp"
#include "variants/rules/region_sum_line.hpp"
#include "variants/rules/renban.hpp"
#include "variants/rules/same_values.hpp"
#include "variants/rules/sandwich.hpp"
#include "variants/rules/skyscraper.hpp"
#include "variants/rules/sum.hpp"
#include "variants/rules/thermo.hpp"
#include "variants/rules/whisper.hpp"
#include "variants/rules/x_sum.hpp"
#include "variants/rules/xv.hpp"
#include "variants/rules/zipper.hpp"

namespace dlx::sudoku {
namespace {

constexpr const Rule* every_rule[]{
    &rules::all_different,
    &rules::anti_consecutive,
    &rules::anti_king,
    &rules::anti_knight,
    &rules::arrow,
    &rules::between,
    &rules::black_dot,
    &rules::cage,
    &rules::diagonal,
    &rules::difference,
    &rules::disjoint_sets,
    &rules::double_arrow,
    &rules::entropic,
    &rules::even,
    &rules::greater_than,
    &rules::indexing,
    &rules::little_killer,
    &rules::lockout,
    &rules::maximum,
    &rules::minimum,
    &rules::modular,
    &rules::odd,
    &rules::palindrome,
    &rules::pill_arrow,
    &rules::quad,
    &rules::ratio,
    &rules::region_sum_line,
    &rules::renban,
    &rules::same_values,
    &rules::sandwich,
    &rules::skyscraper,
    &rules::strict_difference,
    &rules::strict_kropki,
    &rules::strict_ratio,
    &rules::strict_xv,
    &rules::sum,
    &rules::thermo,
    &rules::v,
    &rules::whisper,
    &rules::white_dot,
    &rules::x,
    &rules::x_sum,
    &rules::zipper,
};

}  // namespace

const Rule& rule_named(std::string_view name) {
  for (const Rule* rule : every_rule) {
    if (rule->name == name) return *rule;
  }
  throw_unsupported(name);
}

Primitives::Primitives(const Rules& given, std::span<const Constraint> constraints)
    : rules(given), values(given.cells(), given.size()) {
  for (const Constraint& constraint : constraints) {
    rule_named(constraint.name).model(constraint, *this);
  }
}

}  // namespace dlx::sudoku
