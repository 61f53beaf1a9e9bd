// Writes Knuth's DLX format.
#include <ostream>
#include <unordered_set>

#include "model/model.hpp"
#include "util/quote.hpp"
#include "formats/lines.hpp"

namespace dlx {
namespace {

/// The names of one kind of thing, which may not contain white space or any of `forbidden`.
class Names {
 public:
  explicit Names(std::string_view forbidden) : forbidden_(std::string(white_space) += forbidden) {
    forbidden_ += '\0';
  }

  void declare(std::string_view name) {
    if (name.find_first_of(forbidden_) != std::string_view::npos) {
      throw std::invalid_argument("the DLX format cannot hold the name " + quote(name));
    }
    declared_.insert(name);
  }

  /// `name`, or if that is empty, a variant of `invented` that was not declared.
  [[nodiscard]] std::string spell(std::string_view name, std::string invented) const {
    if (!name.empty()) return std::string(name);
    while (declared_.contains(invented)) invented += '\'';
    return invented;
  }

 private:
  std::string forbidden_;
  std::unordered_set<std::string_view> declared_;
};

/// One character where possible, since Knuth's programs take no more.
std::string invent_colour(Colour colour) {
  constexpr std::string_view symbols = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return colour < symbols.size() ? std::string(1, symbols[colour]) : std::to_string(colour);
}

std::vector<std::string> spell_items(const Model& model) {
  Names names(":|");
  for (const auto& item : model.items) names.declare(item.name);
  std::vector<std::string> spelled;
  for (const auto& item : model.items) {
    spelled.push_back(names.spell(item.name, std::to_string(spelled.size())));
  }
  return spelled;
}

std::string item_line(const Model& model, const std::vector<std::string>& names) {
  std::string primary;
  std::string secondary;
  for (Item item = 0; item < names.size(); ++item) {
    std::string& list = model.items[item].primary ? primary : secondary;
    const auto [min, max] = model.items[item].multiplicity;
    list += ' ';
    if (model.items[item].primary && min != max) list += std::to_string(min) + ':';
    if (model.items[item].primary && (min != 1 || max != 1)) list += std::to_string(max) + '|';
    list += names[item];
  }
  if (primary.empty()) throw std::invalid_argument("the DLX format needs a primary item");
  return primary.substr(1) + (secondary.empty() ? "" : " |") + secondary;
}

}  // namespace

void write_problem(std::ostream& out, const Problem& problem) {
  const Model& model = Model::of(problem);
  const std::vector<std::string> items = spell_items(model);
  Names colours("");
  for (const std::string& name : model.colour_names) colours.declare(name);

  std::string text = item_line(model, items) + '\n';
  for (Option option = 0; option < problem.option_count(); ++option) {
    if (model.uses[option].empty()) throw std::invalid_argument("the DLX format cannot hold an empty option");
    for (const auto [item, colour] : model.uses[option]) {
      text += items[item];
      if (colour != no_colour) {
        text += ':' + colours.spell(problem.colour_name(colour), invent_colour(colour));
      }
      text += ' ';
    }
    if (model.costs[option] != 0) text += '|' + std::to_string(model.costs[option]) + ' ';
    text.back() = '\n';
  }
  out << text;
}

}  // namespace dlx
