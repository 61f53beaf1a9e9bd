// What a record holds besides its puzzle: other grids, text about its cells, or rules that are not read.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/records.hpp"

namespace dlx::sudoku::text {

struct Field {
  std::string name;          ///< A column's name or number, or a dotted path.
  std::string_view content;  ///< A view into the record, as `column_content` gives it.
};

/// In a format without columns, any text beside a record's grids counts as a field of this name.
inline constexpr std::string_view unnamed_text = "text";

/// Overwrites `fields` with all the fields of a record. `solution` is its stored solution, or empty.
void list_fields(const Layout& layout, std::string_view record, std::string_view puzzle,
                 std::string_view solution, std::vector<Field>& fields);

/// Whether `names` has the field `name`, or an object that contains that field.
bool is_named_by(std::span<const std::string> names, std::string_view name);

/// The parts of a JSON object, commas included, that must be removed to drop the fields in `names`.
std::vector<std::string_view> members_named(std::string_view object, std::span<const std::string> names);

/// How a field depends on where the puzzle's digits are. If it does, a transform makes it wrong.
enum class Dependence { none, holds_grid, describes_cells };

/// Decides from the field's name and content.
Dependence find_dependence(const Field& field, const Symbols& symbols);

/// Whether the field is a model's answer, by its name.
bool is_prediction(const Field& field);

/// The part of a puzzle that may state more rules than its data does: "ruleset", "colours" or nothing.
/// `variant` must be one that `read_variant` accepts.
std::string_view unread_part(std::string_view variant, std::span<const std::string> ignored = {});

/// The name of a record's first field that may state rules, which are not read there; empty if there is none.
/// The `heading` above a drawn grid counts as the field `unnamed_text`. The user has said that the fields in
/// `ignored` hold no rules.
std::string find_unread_rules(const Layout& layout, const Record& record, std::string_view text,
                              std::string_view heading = {}, std::span<const std::string> ignored = {});

/// Says why `read_grid` refused `text`. `subject` is what the message calls it: "the stored solution".
std::string explain_no_grid(const Layout& layout, std::string_view subject, std::string_view text);

}  // namespace dlx::sudoku::text
