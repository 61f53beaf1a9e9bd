// How one input is read, and how its records map to the output.
#pragma once

#include <cstddef>
#include <dlx/batch/files.hpp>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "text/write.hpp"

namespace dlx::batch {

namespace text = sudoku::text;

enum class Writes {
  results,  ///< A status and the job's fields for each record: `Results::add`.
  records,  ///< Some of the records, perhaps changed, in the input's own format: `Results::copy`.
  edits,    ///< The same, but the text between records is kept too, and the output may replace an input.
};

/// The first input decides these for the whole run.
struct OutputStyle {
  Writes writes = Writes::results;
  Format format = Format::line;
  bool is_chosen = false;  ///< The user gave --format, and so accepts what that format leaves out.
  bool colour = false;
  char separator = ',';
  text::Symbols symbols{};
  bool has_arrays = false;                    ///< The first input's grids are bracketed, and not drawn.
  std::vector<std::string> user_columns{};    ///< The first input's columns that pass through.
  std::vector<std::string> result_columns{};  ///< `dlx_status` and the job's fields, for `Writes::results`.
};

struct InputConfig {
  std::string name;        ///< The input's name, for messages.
  std::size_t number = 0;  ///< The input's position among the inputs, from 0.
  text::Layout layout;
  sudoku::Rules rules;

  OutputStyle style{};
  bool verbatim = false;                    ///< Records are written in the format that they came in.
  bool in_place = false;                    ///< The output replaces the input, so even its line ends stay.
  std::vector<std::size_t> kept_columns{};  ///< The input's columns that are neither dropped nor replaced.
  std::optional<std::size_t>
      status_column{};  ///< An earlier run's `dlx_status`, if it has a bearing on this one.
  std::map<std::string, std::size_t> column_of{};  ///< The first of the input's columns with each name.

  /// Whether the input has named fields, and they pass through to the output.
  [[nodiscard]] bool keeps_fields() const {
    return !layout.names.empty() && (style.format == Format::csv || style.format == Format::jsonl);
  }

  [[nodiscard]] bool keeps_text_between() const { return verbatim && style.writes == Writes::edits; }

  /// Unless `holds`, throws std::runtime_error with "NAME: " before the cause.
  void require(bool holds, const std::string& cause) const {
    if (!holds) throw std::runtime_error(name + ": " + cause);
  }

  /// Appends text that passes through from the input.
  void copy_text(std::string_view part, text::Buffer& out) const {
    in_place ? void(out << part) : text::write_with_line_feeds(part, out);
  }
};

/// Calls `task`. If that throws an `Error`, throws std::runtime_error with "NAME: " before its message.
template <class Error = std::runtime_error, class Task>
auto with_name_in_errors(const std::string& name, const Task& task) try {
  return task();
} catch (const Error& error) {
  throw std::runtime_error(name + ": " + error.what());
}

}  // namespace dlx::batch
