// The list of all rules, and the functions that look rules up in it.

#include "variants/read/errors.hpp"
#include "variants/rules/all_different.hpp"
#include "variants/rules/arrow.hpp"
#include "variants/rules/cage.hpp"
#include "variants/rules/chess.hpp"
#include "variants/rules/diagonal.hpp"
#include "variants/rules/disjoint_sets.hpp"
#include "variants/rules/greater_than.hpp"
#include "variants/rules/kropki.hpp"
#include "variants/rules/little_killer.hpp"
#include "variants/rules/palindrome.hpp"
#include "variants/rules/renban.hpp"
#include "variants/rules/sum.hpp"
#include "variants/rules/thermo.hpp"
#include "variants/rules/whisper.hpp"
#include "variants/rules/xv.hpp"

namespace dlx::sudoku {
namespace {

constexpr const Rule* every_rule[]{
    &rules::all_different,
    &rules::anti_consecutive,
    &rules::anti_king,
    &rules::anti_knight,
    &rules::arrow,
    &rules::black_dot,
    &rules::cage,
    &rules::diagonal,
    &rules::disjoint_sets,
    &rules::greater_than,
    &rules::little_killer,
    &rules::palindrome,
    &rules::renban,
    &rules::strict_kropki,
    &rules::strict_xv,
    &rules::sum,
    &rules::thermo,
    &rules::v,
    &rules::whisper,
    &rules::white_dot,
    &rules::x,
};

}  // namespace

const Rule& rule_named(std::string_view name) {
  for (const Rule* rule : every_rule) {
    if (rule->name == name) return *rule;
  }
  throw_unsupported(name);
}

Primitives::Primitives(const Rules& given) : rules(given) {
  for (const Constraint& constraint : rules.constraints()) {
    rule_named(constraint.name).model(constraint, *this);
  }
}

}  // namespace dlx::sudoku
