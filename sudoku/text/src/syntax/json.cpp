// Finds where members are in the text, which a JSON library does not do. Escapes are left to the library,
// which is slow to compile, so no other file of the readers includes it.
#include "text/json.hpp"

#include <nlohmann/json.hpp>

#include "text/block.hpp"
#include "text/views.hpp"

namespace dlx::sudoku::text {
namespace {

/// The next quote, backslash or control character. Strings here are mostly long runs of cells.
std::size_t next_special(std::string_view text, std::size_t position) {
  const auto is_special = [](auto bytes) { return (bytes == '"') | (bytes == '\\') | (bytes < ' '); };
  for (; position + sizeof(Block) <= text.size(); position += sizeof(Block)) {
    if (any(is_special(load_block(&text[position])))) break;
  }
  while (position < text.size() && !is_special(static_cast<unsigned char>(text[position]))) ++position;
  return position;
}

/// Checks only the structure. It allows a trailing comma, as literals in programs have them.
class JsonScanner {
 public:
  explicit JsonScanner(std::string_view text) : text_(text) {}

  [[nodiscard]] std::size_t position() const { return position_; }

  bool object(Members* members, int depth) {
    if (!accept('{')) return false;
    do {
      if (accept('}')) return true;
      const std::size_t key = skip_spaces();
      if (!string()) return false;
      const std::size_t key_end = position_;
      if (!accept(':')) return false;
      const std::size_t begin = skip_spaces();
      if (!value(depth)) return false;
      if (members != nullptr) {
        members->push_back({text_.substr(key, key_end - key), text_.substr(begin, position_ - begin)});
      }
    } while (accept(','));
    return accept('}');
  }

 private:
  static constexpr int max_depth = 64;

  std::size_t skip_spaces() {
    while (position_ < text_.size() && static_cast<unsigned char>(text_[position_]) <= ' ') ++position_;
    return position_;
  }

  bool accept(char character) {
    if (skip_spaces() == text_.size() || text_[position_] != character) return false;
    ++position_;
    return true;
  }

  bool string() {
    if (!accept('"')) return false;
    for (;;) {
      position_ = next_special(text_, position_);
      if (position_ == text_.size() || text_[position_] == '\n' || text_[position_] == '\r') return false;
      if (text_[position_] == '"') return accept('"');
      position_ = std::min(position_ + (text_[position_] == '\\' ? 2 : 1), text_.size());
    }
  }

  bool array(int depth) {
    do {
      if (accept(']')) return true;
      if (!value(depth)) return false;
    } while (accept(','));
    return accept(']');
  }

  bool value(int depth) {
    if (depth == max_depth || skip_spaces() == text_.size()) return false;
    if (text_[position_] == '"') return string();
    if (text_[position_] == '{') return object(nullptr, depth + 1);
    if (accept('[')) return array(depth + 1);
    const std::size_t begin = position_;
    position_ = std::min(text_.find_first_of(",:]}{[\" \t\r\n", begin), text_.size());
    return position_ > begin;
  }

  std::string_view text_;
  std::size_t position_ = 0;
};

}  // namespace

ObjectScan scan_object(std::string_view text, Members& members) {
  members.clear();
  JsonScanner scanner(text);
  const bool is_whole = scanner.object(&members, 0);
  const auto failure = scanner.position() == text.size() ? ObjectScan::unfinished : ObjectScan::broken;
  return {is_whole ? ObjectScan::whole : failure, text.substr(0, scanner.position())};
}

bool split_object(std::string_view text, Members& members) {
  static constexpr CharacterSet padding(" \t,");
  text = trim(text, padding);
  const ObjectScan scan = scan_object(text, members);
  return scan.result == ObjectScan::whole && scan.text.size() == text.size();
}

bool has_name(const Member& member, std::string_view name) {
  return contains(member.key, '\\') ? json_value(member.key) == name : json_content(member.key) == name;
}

std::string_view member_content(const Members& members, std::string_view name) {
  for (const Member& member : members) {
    if (has_name(member, name)) return json_content(member.value);
  }
  for (const Member& member : members) {
    if (!member.value.starts_with('{')) continue;
    const std::string prefix = json_value(member.key) + '.';
    if (Members inner; name.starts_with(prefix) && split_object(member.value, inner)) {
      return member_content(inner, name.substr(prefix.size()));
    }
  }
  return {};
}

std::string json_value(std::string_view written) {
  if (written == "null") return {};
  if (written.starts_with('"') && contains(written, '\\')) {
    const auto parsed = nlohmann::json::parse(written, nullptr, false);
    if (parsed.is_string()) return parsed.get<std::string>();
  }
  return std::string(json_content(written));
}

std::string json_unescape(std::string_view content) {
  return contains(content, '\\') ? json_value('"' + std::string(content) + '"') : std::string(content);
}

bool write_json_string(std::string_view value, Buffer& out) {
  const auto plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::all_of(value.begin(), value.end(), plain)) {
    out << '"' << value << '"';
    return true;
  }
  const nlohmann::json string(value);
  try {
    out << string.dump();
    return true;
  } catch (const nlohmann::json::type_error&) {
    out << string.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    return false;
  }
}

}  // namespace dlx::sudoku::text
