// Drawings as a web page that prints well.
#pragma once

#include <string>
#include <string_view>

namespace dlx::batch {

/// Gives the page's text piece by piece. Its sheets fit both A4 and Letter paper.
class Booklet {
 public:
  explicit Booklet(int per_page) : per_page_(per_page) {}

  [[nodiscard]] std::string head() const;
  [[nodiscard]] std::string figure(std::string_view svg);

  /// The next figure begins a sheet.
  [[nodiscard]] std::string end_sheet();

  [[nodiscard]] std::string tail() { return end_sheet() + "</body>\n</html>\n"; }

 private:
  int per_page_;
  int on_sheet_ = 0;
};

}  // namespace dlx::batch
