// Known records are written in every format, and perhaps damaged. Reading must give exactly those records, or
// report the damage.
#include <dlx/sudoku/symmetry.hpp>
#include <functional>
#include <random>

#include "samples.hpp"
#include "text/json.hpp"

namespace dlx::test {
namespace {

struct KnownRecord {
  std::string id, puzzle{}, solution{}, note{};
};

/// How to write a format: the text before, between and after its records, and each record.
struct Style {
  std::string head, between, tail;
  std::function<std::string(const KnownRecord&)> write;
  bool has_solutions;
};

std::string as_field(const std::string& value) { return '"' + replaced(value, "\"", "\"\"") + '"'; }
std::string as_string(const std::string& value) {
  text::Buffer out;
  text::write_json_string(value, out);
  return std::string(out.view());
}
std::string as_rows(const std::string& cells) {
  const std::string rows = drawn(cells, " ", ".", "\n", "------+-------+------\n");
  return rows.ends_with('\n') ? rows : rows + '\n';
}
std::string as_array(const std::string& cells) {
  return replaced("[[" + drawn(cells, ", ", "0", "],\n [") + "]]", ",\n []", "");
}

std::vector<Style> every_format() {
  using K = const KnownRecord&;
  const auto object = [](K k) {
    return "{\"id\": " + as_string(k.id) + ", \"answer\": " + as_string(k.solution) +
           ", \"note\": " + as_string(k.note) + ", \"puzzle\": " + as_string(k.puzzle) + '}';
  };
  const auto pair = [](K k) {
    return "[" + as_string(k.id) + ", '" + k.puzzle + "',\n '" + k.solution + "']";
  };
  return {
      {"My set\n", "\n", "\n", [](K k) { return k.puzzle; }, false},
      {"", "\n", "", [](K k) { return "#7;" + k.puzzle + ';' + k.solution; }, true},
      {"id,note,puzzle,solution\n", "\n", "\n",
       [](K k) { return as_field(k.id) + ',' + as_field(k.note) + ',' + k.puzzle + ',' + k.solution; }, true},
      {"Answer\tQuiz\tid\n", "\n", "",
       [](K k) {
         return as_field(as_rows(k.solution)) + '\t' + as_field(as_rows(k.puzzle)) + '\t' + as_field(k.id);
       },
       true},
      {"id" + cell_names("c") + '\n', "\n", "\n",
       [](K k) { return as_field(k.id) + replaced(cell_fields(k.puzzle + '~'), ",~", ""); }, false},
      {"", "\n", "\n", object, true},
      {"{\"set\": [", ",\n  ", "], \"n\": 1}", object, true},
      {"", "\n", "",
       [](K k) {
         return "{\"ideal\": " + as_string(k.solution) + ", \"meta\": {\"id\": " + as_string(k.id) +
                ", \"grid\": " + as_string(as_rows(k.puzzle)) + "}}";
       },
       true},
      {"{\"easy\": [", ", ", "]}", [](K k) { return as_string(k.puzzle); }, false},
      {"const cases = [\n", ",\n", "\n];\n", pair, true},
      {"[", ",\n", "]\n", [](K k) { return as_array(k.puzzle); }, false},
      {"", "\n", "",
       [](K k) { return "board = " + as_array(k.puzzle) + "\nsolved = " + as_array(k.solution); }, true},
      {"", "\n", "", [](K k) { return "Grid 7\n" + as_rows(k.puzzle); }, false},
      {"", "", "",
       [](K k) { return "Puzzle:\n" + as_rows(k.puzzle) + "\nSolution:\n" + as_rows(k.solution); }, true},
      {"", "\n", "\n", [](K k) { return "Puzzle 3: " + k.puzzle + "\nAnswer: " + k.solution; }, true},
      {"<set>\n", "\n", "\n</set>\n",
       [](K k) { return "<p s=\"" + k.solution + "\" q=\"" + k.puzzle + "\"/>"; }, true},
  };
}

class RecordGenerator {
 public:
  explicit RecordGenerator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  KnownRecord record() {
    KnownRecord known{
        .id = one_of({"7", "#12", "#N/A", "0000000000000001", "a,b", "5\" disk", "[x", "2026-12-25", ""})};
    known.puzzle = known.solution = full_grid();
    for (std::size_t blanks = 20 + below(70); blanks > 0; --blanks) known.puzzle[below(81)] = '.';
    if (below(3) == 0) known.solution = full_grid();  // A wrong one is still the stored solution.
    known.note = one_of({"", "a\nb", "\"", "{\"puzzle\": 1}", "see\n" + top_empty + "\nabove",
                         "x\n1,y," + top_empty + ",\nz"});
    return known;
  }

 private:
  std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }
  std::string full_grid() {
    return sudoku::to_line(sudoku::random_image(sudoku::parse_grid(solution), random_(), 0));
  }

  std::mt19937 random_;
};

enum class Damage { none, stray_character, lost_cell, lost_end, kinds };

void check_one_file(const Style& style, Damage damage, RecordGenerator& generator) {
  const std::size_t count = 2 + generator.below(4);
  const std::size_t damaged_index = generator.below(count);
  std::string source = style.head;
  std::vector<std::string> expected;
  for (std::size_t index = 0; index < count; ++index) {
    KnownRecord known = generator.record();
    expected.push_back(known.puzzle + (style.has_solutions ? '=' + known.solution : ""));
    if (index == damaged_index && (damage == Damage::stray_character || damage == Damage::lost_cell)) {
      known.puzzle.replace(generator.below(81), 1, damage == Damage::stray_character ? "Q" : "");
      expected.back() = "malformed";
    }
    source += (index > 0 ? style.between : "") + style.write(known);
  }
  source += style.tail;
  if (damage == Damage::lost_end) source.resize(source.size() - style.tail.size() - 30 - generator.below(30));
  if (generator.below(2) == 0) source = replaced(source, "\n", "\r\n");

  const text::Layout layout = layout_of(source);
  const ReadResult result = read_all(layout, source);
  BOOST_TEST(have_same_records(read_all(layout, source, {generator.below(source.size())}), result), source);
  if (damage != Damage::lost_end) {
    BOOST_TEST((result.records == expected && !result.is_truncated), source);
    return;
  }
  // The records before the last are unchanged, and the truncation is reported.
  const auto shows = [](const std::string& record) { return text::contains(record, "malformed"); };
  BOOST_TEST((result.records.size() >= count - 1 &&
              std::equal(expected.begin(), expected.end() - 1, result.records.begin())),
             source);
  BOOST_TEST((result.is_truncated || !result.warnings.empty() || std::ranges::any_of(result.records, shows)),
             source);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(properties)

BOOST_AUTO_TEST_CASE(known_records_are_read_from_every_format) {
  const char* more = std::getenv("DLX_SEEDS");
  for (unsigned seed = 0; seed < text::to_number<unsigned>(more != nullptr ? more : "").value_or(8); ++seed) {
    RecordGenerator generator(seed);
    for (const Style& style : every_format()) {
      for (int damage = 0; damage < static_cast<int>(Damage::kinds); ++damage) {
        check_one_file(style, static_cast<Damage>(damage), generator);
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
