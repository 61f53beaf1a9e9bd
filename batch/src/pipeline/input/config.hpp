// Everything that is settled about one input and how it maps to the output.
#pragma once

#include <cstddef>
#include <dlx/batch/files.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "text/layout.hpp"

namespace dlx::batch {

namespace text = sudoku::text;

enum class Writes {
  results,  ///< A status and the job's fields for each record: `Results::add`.
  records,  ///< Chosen records, perhaps changed, in the input's own form: `Results::copy`.
  edits,    ///< The same, but the text between records is kept too, and the output may replace an input.
};

/// Settled by the first input, for the whole run.
struct Style {
  Writes writes = Writes::results;
  Format format = Format::line;
  bool is_chosen = false;  ///< By the user, who then accepts what it leaves out.
  bool colour = false;
  char separator = ',';
  text::Symbols symbols{};
  bool has_arrays = false;                    ///< The first input's grids are bracketed, and not drawn.
  std::vector<std::string> user_columns{};    ///< Those of the first input that pass through.
  std::vector<std::string> result_columns{};  ///< `dlx_status` and the job's fields; none beside records.
};

struct Setting {
  std::string name;        ///< Of the input, for messages.
  std::size_t number = 0;  ///< Of the input, from 0.
  text::Layout layout;
  sudoku::Rules rules;

  Style style{};
  bool verbatim = false;                       ///< Records are written in the form that they came in.
  bool in_place = false;                       ///< The output replaces the input, so even its line ends stay.
  std::vector<std::size_t> kept_columns{};     ///< The input's columns that are neither dropped nor replaced.
  std::optional<std::size_t> status_column{};  ///< Of an earlier run, if this one's takes its place.
  std::map<std::string, std::size_t> column_of{};  ///< The first of the input's columns with each name.

  /// Whether the input has named fields, and they pass through to the output.
  [[nodiscard]] bool keeps_fields() const {
    return !layout.names.empty() && (style.format == Format::csv || style.format == Format::jsonl);
  }

  [[nodiscard]] bool keeps_text_between() const { return verbatim && style.writes == Writes::edits; }
};

}  // namespace dlx::batch
