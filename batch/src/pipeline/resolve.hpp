// Derives an input's configuration from the options and the input's detected layout.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string>

#include "ops/rules.hpp"
#include "pipeline/job.hpp"
#include "text/fields.hpp"

namespace dlx::batch {

inline sudoku::Rules rules_for(const Options& options, int size, std::optional<sudoku::BoxShape> drawn = {}) {
  return ops::make_rules(size, options.box ? options.box : drawn, options.regions, options.variant);
}

inline Format format_like_input(const text::Layout& layout) {
  if (layout.is_json()) return Format::jsonl;
  if (!layout.has_line_records() && !layout.has_one_word_puzzles) return Format::grid;
  return layout.header.empty() ? Format::line : Format::csv;
}

/// Whether a record as it stands is already in the output's format.
inline bool is_verbatim(const text::Layout& layout, const OutputStyle& style, const Options& options) {
  if (style.writes == Writes::results || format_like_input(layout) != style.format) return false;
  if (style.format == Format::csv) return layout.separator == style.separator;
  // An object that is laid out over several lines makes sense only with the text around it.
  if (layout.format == text::FileFormat::json_document && style.writes != Writes::edits) return false;
  return !options.format || layout.has_line_records();
}

inline OutputStyle first_style(const Job& job, const Options& options, const text::Layout& layout) {
  OutputStyle style{job.writes, options.format.value_or(format_like_input(layout)),
                    options.format.has_value()};
  style.symbols = layout.symbols.for_grids();
  style.has_arrays = layout.format == text::FileFormat::lists;
  if (!layout.header.empty()) style.separator = layout.separator;
  if (job.writes == Writes::results) {
    style.result_columns = job.fields;
    style.result_columns.insert(style.result_columns.begin(), "dlx_status");
  }
  return style;
}

/// Whether the output has named fields, but the text beside the puzzles has no name and so is left out.
inline bool loses_unnamed_fields(const InputConfig& config) {
  const text::Layout& layout = config.layout;
  const bool has_fields = config.style.format == Format::csv || config.style.format == Format::jsonl;
  return has_fields && layout.names.empty() && (layout.has_unnamed_text || layout.paired);
}

/// Records of a later input must be readable in the format and symbols that the first input sets.
inline void check_matches_first_input(const InputConfig& config) {
  const OutputStyle& style = config.style;
  const text::Symbols& symbols = config.layout.symbols.for_grids();
  const std::string conflict = ", so the files cannot share one output: ";
  config.require(symbols.size() != style.symbols.size() || symbols == style.symbols,
                 "its symbols differ from the first input's" + conflict + "give the files one at a time");
  if (style.format != Format::grid || style.is_chosen) return;
  config.require(
      (config.layout.format == text::FileFormat::lists) == style.has_arrays,
      "either this file or the first input holds arrays, but not both" + conflict + "choose a --format");
}

/// What the options tell format detection. Throws std::invalid_argument if the options contradict each other.
inline text::Hints hints_for(const Job& job, const Options& options) {
  text::Hints hints{options.column, options.size, options.symbols, job.other_column, options.blank};
  constexpr std::array syntax_by_form{text::Syntax::lines, text::Syntax::csv, text::Syntax::json,
                                      text::Syntax::grid};
  if (options.from) hints.syntax = syntax_by_form.at(static_cast<std::size_t>(*options.from));
  hints.has_regions =
      options.box || !options.regions.empty() || includes(options.variant, sudoku::Variant::latin);
  const auto agree = [&](int size, const char* flag) {
    if (hints.size && *hints.size != size) {
      throw std::invalid_argument(std::string(flag) + " is for grids of size " + std::to_string(size) +
                                  ", but another flag says " + std::to_string(*hints.size));
    }
    hints.size = size;
  };
  check_argument(!options.box || options.regions.empty(),
                 "--box and --regions cannot be used together: regions replace the boxes");
  if (options.box) agree(sudoku::Rules(*options.box).size(), "--box");
  if (!options.regions.empty()) agree(sudoku::Rules::jigsaw(options.regions).size(), "--regions");
  if (!options.symbols.empty() && options.symbols != "numbers") {
    agree(text::Symbols::of(options.symbols).size(), "--symbols");
  }
  if (hints.size) rules_for(options, *hints.size);  // Refuses a size that no grid has.
  return hints;
}

/// For a job without input.
inline text::Layout layout_for(const text::Hints& hints) {
  const int size = hints.size.value_or(9);
  if (hints.symbols == "numbers") return {text::FileFormat::lines, text::Symbols::numbers(size)};
  return {text::FileFormat::lines,
          hints.symbols.empty() ? text::Symbols(size) : text::Symbols::of(hints.symbols)};
}

/// `style` is that of the earlier inputs, if any. Throws std::runtime_error if this one does not fit it.
inline InputConfig resolve_config(const Job& job, const Options& options, std::string name,
                                  text::Layout layout, const std::optional<OutputStyle>& style) {
  sudoku::Rules rules = with_name_in_errors<std::exception>(
      name, [&] { return rules_for(options, layout.symbols.size(), layout.box); });
  InputConfig config{std::move(name), 0, std::move(layout), std::move(rules)};
  config.style = style ? *style : first_style(job, options, config.layout);
  config.verbatim = is_verbatim(config.layout, config.style, options);

  if (style && job.writes != Writes::results) check_matches_first_input(config);
  if (loses_unnamed_fields(config)) {
    config.layout.notes.warnings.push_back(
        {0,
         "the ids and stored solutions in this file have no column names, so this format leaves them out"});
  }

  const std::vector<std::string>& names = config.layout.names;
  const std::vector<std::string>& results = config.style.result_columns;
  std::vector<std::string> user_columns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    config.column_of.emplace(names[column], column);
    if (text::is_named_by(job.dropped_fields, names[column])) {
      config.verbatim = config.verbatim && config.layout.is_json();  // The job cuts members out itself.
      continue;
    }
    if (names[column] == "dlx_status" && (config.keeps_fields() || job.writes != Writes::results)) {
      config.status_column = column;
    }
    if (std::ranges::count(results, names[column]) > 0) continue;
    config.kept_columns.push_back(column);
    user_columns.push_back(names[column]);
  }
  if (names.empty()) user_columns = {"puzzle"};
  config.require(!style || style->format != Format::csv || user_columns == style->user_columns,
                 "its columns differ from the first input's, so they cannot share one table: use --format "
                 "line or jsonl, or give them one at a time");
  config.style.user_columns = std::move(user_columns);
  return config;
}

}  // namespace dlx::batch
