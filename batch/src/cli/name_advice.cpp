#include "cli/name_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/paths.hpp"

namespace dlx::batch {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace

std::string advise_on_binary_name(const std::string& output) {
  const std::string kind = kind_of_name(output);
  const bool is_binary =
      is_one_of(kind, {".npy", ".npz", ".parquet", ".arrow", ".feather", ".h5",  ".hdf5", ".pkl", ".pt",
                       ".mat", ".db",  ".sqlite",  ".xls",   ".xlsx",    ".ods", ".docx", ".pdf", ".png",
                       ".jpg", ".svg", ".html",    ".tar",   ".tgz",     ".7z",  ".rar",  ".lz4", ".br"});
  if (!is_binary) return {};
  return fmt::format("Warning: {} holds plain text, whatever its name: this command does not write {} files.",
                     output, kind);
}

std::string advise_on_format_name(const std::string& output, Format format, bool has_input) {
  const std::string kind = kind_of_name(output);
  std::string_view meant;
  if (kind == ".csv" && format != Format::csv) meant = "csv";
  if (is_one_of(kind, {".json", ".jsonl"}) && format != Format::jsonl) meant = "jsonl";
  if (meant.empty()) return {};
  return fmt::format(
      "{} {}: for {}, add --format {}.", output,
      has_input ? "follows the input's form, not its name" : "has the default format, whatever its name",
      meant, meant);
}

}  // namespace dlx::batch
