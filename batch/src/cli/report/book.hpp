// A book of puzzles and their answers, as a web page whose sheets fit both A4 and Letter paper.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <dlx/detail/xml.hpp>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/io/output.hpp"

namespace dlx::batch {

class Book {
 public:
  /// A drawing, with plain text on its left and on its right above it.
  struct Figure {
    std::string heading;
    std::string byline;
    std::string svg;
  };

  /// The output must outlive the book.
  Book(Output& output, std::string_view title, int per_page)
      : output_(output),
        title_(dlx::detail::xml_text(title)),
        per_page_(per_page),
        columns_(columns_for(per_page)) {
    // Without margins of the page's own, a browser has no room to print the address and the date.
    output_.write(fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{}</title>
<style>
@page {{ margin: 0 }}
body {{ margin: 0; font: 10pt Helvetica, Arial, sans-serif }}
section {{ display: grid; grid-template: auto minmax(0, 1fr) 8mm / 184mm; width: 184mm; height: 254mm;
  margin: auto; padding-top: 12mm; break-inside: avoid; contain: size }}
section + section {{ break-before: page }}
h1, header {{ margin: 0; min-height: 14mm; text-align: center; overflow-wrap: anywhere }}
h1 {{ font-size: 20pt }}
footer {{ align-self: end; text-align: center }}
section > div {{ display: grid; gap: 4mm 6mm }}
figure {{ display: grid; grid-template: subgrid / minmax(0, 1fr); grid-row: span 2; gap: 0; margin: 0 }}
figcaption {{ display: flex; flex-wrap: wrap; justify-content: space-between; column-gap: 1em; padding: 0 1.5%;
  align-self: end; overflow-wrap: anywhere }}
svg {{ width: 100%; height: auto; max-height: 100% }}
@media screen {{ section {{ padding: 12mm; border-bottom: 1px solid #ccc }} }}
</style>
</head>
<body>
)",
                              title_));
  }

  void add_puzzle(const Figure& puzzle) { place(puzzle); }
  void add_answer(Figure answer) { answers_.push_back(std::move(answer)); }

  /// The answers follow the puzzles, with at least twice as many to a page.
  void finish() {
    end_page();
    title_ += ": answers";
    columns_ = std::max(columns_ + 1, 3 * columns_ / 2);
    per_page_ = std::max(columns_ * (4 * columns_ / 3), 2 * per_page_);
    begins_part_ = true;
    for (const Figure& answer : answers_) place(answer);
    end_page();
    output_.write("</body>\n</html>\n");
  }

 private:
  /// A sheet is about three quarters as wide as it is tall.
  static int columns_for(int per_page) { return static_cast<int>(std::lround(std::sqrt(0.75 * per_page))); }

  void place(const Figure& figure) {
    if (on_page_++ == 0) {
      output_.write(fmt::format(
          "<section>\n<{0}>{1}</{0}>\n<div style=\"grid-template: repeat({2}, auto minmax(0, 1fr)) / "
          "repeat({3}, minmax(0, 1fr)); font-size: min(10pt, 22pt / {3})\">\n",
          std::exchange(begins_part_, false) ? "h1" : "header", title_, (per_page_ + columns_ - 1) / columns_,
          columns_));
    }
    output_.write(fmt::format("<figure><figcaption><b>{}</b><i>{}</i></figcaption>\n{}</figure>\n",
                              dlx::detail::xml_text(figure.heading), dlx::detail::xml_text(figure.byline),
                              figure.svg));
    if (on_page_ == per_page_) end_page();
  }

  void end_page() {
    if (std::exchange(on_page_, 0) > 0) {
      output_.write(fmt::format("</div>\n<footer>{}</footer>\n</section>\n", ++pages_));
    }
  }

  Output& output_;
  std::string title_;  ///< As HTML.
  int per_page_;
  int columns_;
  bool begins_part_ = true;
  int on_page_ = 0;
  std::uint64_t pages_ = 0;
  std::vector<Figure> answers_;
};

}  // namespace dlx::batch
