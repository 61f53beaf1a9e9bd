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

/// In a form without columns, whatever stands beside the grids of a record is a field of this name.
inline constexpr std::string_view unnamed_text = "text";

/// Overwrites `fields` with all of a record's. `solution` is its stored one, or empty.
void list_fields(const Layout& layout, std::string_view record, std::string_view puzzle,
                 std::string_view solution, std::vector<Field>& fields);

/// Whether one of `names` is the field `name`, or an object that it lies in.
bool is_named_by(std::span<const std::string> names, std::string_view name);

/// What to take out of a JSON object, commas and all, to leave it without the fields that `names` names.
std::vector<std::string_view> members_named(std::string_view object, std::span<const std::string> names);

/// How a field that is no grid depends on where the digits are.
enum class Dependence { none, holds_grid, describes_cells };

/// Decides from the field's name and content.
Dependence find_dependence(const Field& field, const Symbols& symbols);

/// Whether the field is a model's answer, by its name.
bool is_prediction(const Field& field);

/// Whether a puzzle that carries its own rules has more in the prose of `ruleset`. It must be readable.
bool has_prose_rules(std::string_view variant);

/// Looks for rules that a record states but that are not read. Serves one thread at a time.
class UnreadRuleFinder {
 public:
  /// The fields of `ignored` hold none, as the user says.
  explicit UnreadRuleFinder(std::vector<std::string> ignored = {}) : ignored_(std::move(ignored)) {}

  /// The name of the first field that may hold rules; empty if there is none. The `heading` above a drawn
  /// grid counts as its loose text.
  std::string find(const Layout& layout, const Record& record, std::string_view text,
                   std::string_view heading = {});

 private:
  std::vector<std::string> ignored_;
  std::vector<Field> fields_;
};

/// Why `read_grid` refused `text`, which `subject` names.
std::string explain_no_grid(const Layout& layout, std::string_view subject, std::string_view text);

}  // namespace dlx::sudoku::text
