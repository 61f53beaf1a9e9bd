// JSON objects that are laid out in any way, alone or within lists and other objects.
#include "text/forms.hpp"
#include "text/json.hpp"

namespace dlx::sudoku::text {

void cut_objects(std::string_view text, bool at_end, std::string_view key, Cut& cut) {
  Members members;
  for (std::size_t open = text.find('{'); open != npos; open = text.find('{', cut.size)) {
    cut.size = open;
    const ObjectScan scan = scan_object(text.substr(open), members);
    if (scan.result == ObjectScan::unfinished && !at_end) return;
    const std::string_view object = text.substr(open, scan.length);
    const bool is_wrapper = member_content(members, key).data() == nullptr && contains(object.substr(1), '{');
    if (!is_wrapper) cut.pieces.push_back({Extent::of(object, text)});
    cut.size += is_wrapper ? 1 : scan.length;
  }
  // The next text must not begin in the middle of a CRLF.
  cut.size = text.size() - (!at_end && text.ends_with('\r'));
}

}  // namespace dlx::sudoku::text
