#include "cli/booklet.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace dlx::batch {

std::string Booklet::head() const {
  // A sheet is about three quarters as wide as it is tall.
  const int columns = static_cast<int>(std::lround(std::sqrt(0.75 * per_page_)));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Sudoku</title>
<style>
@page {{ margin: 12mm }}
body {{ margin: 0 }}
section {{ display: grid; grid-template: repeat({}, minmax(0, 1fr)) / repeat({}, minmax(0, 1fr)); gap: 6mm;
  width: 184mm; height: 250mm; margin: auto; break-inside: avoid }}
section + section {{ break-before: page }}
svg {{ width: 100%; height: 100% }}
@media screen {{ section {{ padding: 12mm; border-bottom: 1px solid #ccc }} }}
</style>
</head>
<body>
)",
                     (per_page_ + columns - 1) / columns, columns);
}

std::string Booklet::figure(std::string_view svg) {
  std::string html = on_sheet_++ == 0 ? "<section>\n" : "";
  html += svg;
  return on_sheet_ == per_page_ ? html + end_sheet() : html;
}

std::string Booklet::end_sheet() { return std::exchange(on_sheet_, 0) > 0 ? "</section>\n" : ""; }

}  // namespace dlx::batch
