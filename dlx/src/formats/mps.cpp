// Reads the sections and records of an MPS file, free or fixed.
#include <span>
#include <string_view>
#include <vector>

#include "formats/lines.hpp"
#include "formats/mps_model.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

/// In free MPS, white space separates the fields. In fixed MPS each has its own columns, so a name may have
/// spaces.
enum class MpsFormat { free, fixed };

/// A line of fixed MPS, with a letter in each column of each field.
constexpr std::string_view fixed_layout = " aa bbbbbbbb  cccccccc  dddddddddddd   eeeeeeee  ffffffffffff";

/// Leaves out empty fields.
void cut_mps_fields(std::string_view line, MpsFormat format, std::vector<std::string_view>& fields) {
  fields.clear();
  if (format == MpsFormat::free) {
    for (std::string_view token; !(token = take_token(line)).empty();) fields.push_back(token);
    return;
  }
  for (const char letter : std::string_view("abcdef")) {
    const std::size_t start = fixed_layout.find(letter);
    if (start >= line.size()) break;
    const std::string_view field = trim(line.substr(start, fixed_layout.rfind(letter) + 1 - start));
    if (!field.empty()) fields.push_back(field);
  }
}

/// Whether every indented line keeps to the fields of fixed MPS, apart from comments.
bool fits_fixed_mps(std::span<const Line> lines) {
  return std::ranges::all_of(lines, [](const Line& line) {
    if (line.text.starts_with('\t')) return false;
    if (!line.text.starts_with(' ') || trim(line.text).starts_with('*')) return true;
    for (std::size_t at = 0; at < line.text.size(); ++at) {
      if (line.text[at] == '$' && at >= fixed_layout.find('c') && line.text[at - 1] == ' ') break;
      const bool in_field = at < fixed_layout.size() && fixed_layout[at] != ' ';
      if (!in_field && white_space.find(line.text[at]) == npos) return false;
    }
    return true;
  });
}

class MpsReader {
 public:
  MpsReader(MpsFormat format, bool maximise) : format_(format) { model_.maximise(maximise); }

  /// No line may follow ENDATA.
  BinaryProgram read(std::span<const Line> lines) {
    for (const Line& line : lines) {
      line_ = line.number;
      const bool is_indented = white_space.find(line.text.front()) != npos;
      on_line(line, [&] { is_indented ? read_record(line.text) : begin_section(line.text); });
    }
    if (section_ != "ENDATA") throw ParseError(line_, "the input ends without ENDATA, so it may be cut off");
    return model_.finish();
  }

  /// The latest line that was read.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  void begin_section(std::string_view line) {
    constexpr std::string_view sections[]{"NAME", "OBJSENSE", "OBJNAME", "ROWS",  "COLUMNS",
                                          "RHS",  "RANGES",   "BOUNDS",  "ENDATA"};
    section_ = take_token(line);
    if (std::ranges::count(sections, section_) == 0) {
      refuse(
          quote(section_),
          " is not a section that can be read; use only NAME, OBJSENSE, OBJNAME, ROWS, COLUMNS, RHS, RANGES, "
          "BOUNDS and ENDATA, and indent the lines within them");
    }
    set_.reset();
    cut_mps_fields(line, MpsFormat::free, fields_);
    if (fields_.empty() || section_ == "NAME") return;
    if (!section_.starts_with("OBJ")) {
      refuse(quote(fields_[0]), " follows a section's name; move it to an indented line of its own");
    }
    read_fields();
  }

  void read_record(std::string_view line) {
    cut_mps_fields(line, format_, fields_);
    if (trim(line).starts_with('*') && !holds_an_entry()) return;
    if (section_.empty() || section_ == "NAME") {
      refuse(quote(trim(line)), " is in no section; a line such as ROWS or COLUMNS must come before it");
    }
    drop_dollar_comment();
    read_fields();
  }

  void read_fields() {
    if (section_ == "COLUMNS") return read_entries();
    if (section_ == "ROWS") return read_row();
    if (section_ == "BOUNDS") return read_bound();
    if (section_ == "RHS" || section_ == "RANGES") return read_row_values();
    section_ == "OBJSENSE" ? read_sense() : read_objective();
  }

  /// After an indent, a star may begin a name or a comment. A record gives a row a number, or is a marker.
  [[nodiscard]] bool holds_an_entry() const {
    const auto is_entry = [&](std::string_view row, std::string_view value) {
      return row == "'MARKER'" || (model_.has_row(row) && value.find_first_of("0123456789+-.") == 0);
    };
    // After a star that stands alone, only the next two fields could make a record of the line.
    const std::size_t count = fields_.size() > 3 && fields_[0] == "*" ? 3 : fields_.size();
    const auto fields = std::span(fields_).first(count);
    return std::ranges::adjacent_find(fields, is_entry) != fields.end();
  }

  /// From the third field on, a `$` begins a comment, unless it begins the name of a row or column.
  void drop_dollar_comment() {
    for (std::size_t i = 2; i < fields_.size(); ++i) {
      const std::string_view field = fields_[i];
      if (field.starts_with('$') && !model_.has_row(field) && !model_.has_column(field)) fields_.resize(i);
    }
  }

  static void expect(bool holds, const char* shape) {
    if (!holds) refuse("this line should be ", shape);
  }

  /// A file may hold several sets of right-hand sides, ranges or bounds, for the user to choose from.
  void stay_in_set(std::string_view name) {
    if (set_.value_or(name) != name) {
      refuse(quote(name), " starts a second set of values in this section; keep only one set");
    }
    set_ = name;
  }

  void read_sense() {
    const auto is = [&](std::string_view word) { return fields_.size() == 1 && fields_[0] == word; };
    expect(is("MAX") || is("MAXIMIZE") || is("MIN") || is("MINIMIZE"), "MAX or MIN");
    model_.maximise(fields_[0].starts_with("MAX"));
  }

  void read_objective() {
    expect(fields_.size() == 1 && !has_entries_, "a row's name, and come before COLUMNS");
    model_.name_objective(fields_[0]);
  }

  void read_row() {
    expect(fields_.size() == 2, "a type (N, E, L or G) and a row's name");
    model_.add_row(fields_[0], fields_[1], line_);
  }

  void read_entries() {
    if (fields_.size() == 3 && fields_[1] == "'MARKER'") {
      expect(fields_[2] == "'INTORG'" || fields_[2] == "'INTEND'", "a marker 'INTORG' or 'INTEND'");
      integers_ = fields_[2] == "'INTORG'";
      return;
    }
    expect(fields_.size() == 3 || fields_.size() == 5,
           "a column's name, and then one or two pairs of a row's name and a number");
    has_entries_ = true;
    for (std::size_t i = 1; i < fields_.size(); i += 2) {
      model_.add_entry(fields_[0], integers_, fields_[i], fields_[i + 1], line_);
    }
  }

  /// The set's name may be left out.
  void read_row_values() {
    expect(fields_.size() >= 2 && fields_.size() <= 5,
           "a set's name, and then one or two pairs of a row's name and a number");
    if (fields_.size() % 2 == 1) stay_in_set(fields_[0]);
    for (std::size_t i = fields_.size() % 2; i < fields_.size(); i += 2) {
      section_ == "RHS" ? model_.set_right_side(fields_[i], fields_[i + 1], line_)
                        : model_.set_range(fields_[i], fields_[i + 1]);
    }
  }

  /// The set's name may be left out here too, and some types need no number.
  void read_bound() {
    expect(fields_.size() >= 2 && fields_.size() <= 4,
           "a bound's type, a set's name, a column's name and a number");
    const std::string_view type = fields_[0];
    const bool needs_number = type != "BV" && type != "FR" && type != "MI" && type != "PL";
    const bool has_set =
        fields_.size() == 4 || (fields_.size() == 3 && !needs_number && model_.has_column(fields_[2]));
    if (has_set) stay_in_set(fields_[1]);
    const auto rest = std::span(fields_).subspan(has_set ? 2 : 1);
    expect(!needs_number || rest.size() == 2, "a bound's type, a set's name, a column's name and a number");
    model_.set_bound(type, rest.front(), rest.back(), line_);
  }

  MpsFormat format_;
  MpsModel model_;
  std::size_t line_ = 1;
  std::vector<std::string_view> fields_;
  std::string_view section_;
  std::optional<std::string_view> set_;
  bool integers_ = false;
  bool has_entries_ = false;
};

/// Reading as free MPS also works for a fixed file whose names have no spaces. If both formats fail, the
/// error is that of the one that got further.
BinaryProgram read_either_format(std::span<const Line> lines, bool maximise) {
  MpsReader as_free(MpsFormat::free, maximise);
  try {
    return as_free.read(lines);
  } catch (const ParseError&) {
    if (!fits_fixed_mps(lines)) throw;
    MpsReader as_fixed(MpsFormat::fixed, maximise);
    try {
      return as_fixed.read(lines);
    } catch (const ParseError&) {
      if (as_fixed.line() > as_free.line()) throw;
    }
    throw;
  }
}

/// The first word of a line that is not indented.
std::string_view heading_of(Line line) {
  return white_space.find(line.text.front()) == npos ? take_token(line.text) : std::string_view();
}

/// Notes may follow ENDATA. But some programs put a quadratic objective there, which must not be lost.
void refuse_further_sections(std::span<const Line> after_end) {
  constexpr std::string_view sections[]{"NAME",    "OBJSENSE", "OBJNAME",  "ROWS",     "COLUMNS",
                                        "RHS",     "RANGES",   "BOUNDS",   "SOS",      "INDICATORS",
                                        "QUADOBJ", "QMATRIX",  "QSECTION", "QCMATRIX", "CSECTION"};
  for (const Line& line : after_end) {
    if (std::ranges::count(sections, heading_of(line)) == 0) continue;
    throw ParseError(line.number, quote(heading_of(line)) + " follows ENDATA; keep one model in the file");
  }
}

}  // namespace

ParsedProblem read_mps(std::istream& in) {
  const std::string text = read_text(in);
  // PuLP gives the sense only in this comment. An OBJSENSE section overrules it.
  const bool maximise = text.starts_with("*SENSE:Maximize") || text.find("\n*SENSE:Maximize") != npos;
  std::vector<Line> lines = content_lines(text, '\0');
  std::erase_if(lines, [](const Line& line) { return line.text.starts_with('*'); });
  auto end = std::ranges::find(lines, "ENDATA", heading_of);
  if (end != lines.end()) ++end;
  BinaryProgram program = read_either_format({lines.begin(), end}, maximise);
  refuse_further_sections({end, lines.end()});
  if (end != lines.end()) program.warnings.push_back({end->number, "the text after ENDATA was skipped"});
  program.has_labels = true;
  return to_problem(std::move(program));
}

}  // namespace dlx
