// Reads and writes Knuth's DLX format.
#include <limits>
#include <ostream>
#include <unordered_set>

#include "formats/binary_program.hpp"
#include "formats/lines.hpp"
#include "model/model.hpp"
#include "util/message.hpp"

namespace dlx {
namespace {

void read_item(ProblemBuilder& builder, std::string_view token, bool primary) {
  const std::size_t bar = token.find('|');
  const std::string_view name = bar == npos ? token : token.substr(bar + 1);
  if (name.empty()) {
    refuse(quote(token),
           ": a name must follow this bar, as in 2|name. If the bar starts the secondary items, put a space "
           "before it");
  }
  if (name.find_first_of(":|") != npos) refuse(quote(token), ": a name cannot contain ':' or '|'");
  if (bar != npos && token.find_first_not_of("0123456789:-") < bar) {
    refuse(quote(token),
           ": only a multiplicity may come before this bar, as in 2|name. If the bar starts the "
           "secondary items, put a space before it");
  }
  if (primary) {
    builder.add_primary(name, bar == npos ? Multiplicity{} : read_multiplicity(token.substr(0, bar), token));
  } else {
    if (bar != npos) {
      refuse(quote(token),
             ": a secondary item cannot have a multiplicity: list it among the primary items instead");
    }
    builder.add_secondary(name);
  }
}

void read_items(ProblemBuilder& builder, std::string_view line) {
  bool primary = true;
  for (std::string_view token; !(token = take_token(line)).empty();) {
    if (token.front() == '|') {
      if (!primary) {
        refuse(quote(token),
               ": the item line has a second bar, but only one may separate the primary items from the "
               "secondary");
      }
      primary = false;
      token.remove_prefix(1);
      if (token.empty()) continue;
    }
    read_item(builder, token, primary);
  }
}

Use read_use(ProblemBuilder& builder, std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == npos) return builder.item(token);
  if (colon == 0 || colon + 1 == token.size()) {
    refuse(quote(token), ": a colon needs an item before it and a colour after it, as in x:red");
  }
  return {builder.item(token.substr(0, colon)), builder.colour(token.substr(colon + 1))};
}

Decimal read_cost(std::string_view token, Decimal earlier) {
  if (token == "|") {
    refuse("'|': a cost must follow this bar, as in |40. Secondary items are marked only on the first line");
  }
  const Decimal cost = Decimal::parse(token.substr(1));
  if (earlier.digits == 0) return cost;
  const int places = std::max(cost.places(), earlier.places());
  const std::optional<Int128> a = cost.scaled(places, beyond_any_cost);
  const std::optional<Int128> b = earlier.scaled(places, beyond_any_cost);
  if (!a || !b) refuse(quote(token), ": the option's costs have too many digits to add: round them");
  return Decimal::parse(decimal_text(*a + *b, places));
}

/// Returns the option's cost. If that does not suit a `Cost`, the builder gets 0.
Decimal read_option(ProblemBuilder& builder, std::string_view line, std::vector<Use>& uses,
                    bool& are_costs_whole) {
  uses.clear();
  Decimal cost;
  for (std::string_view token; !(token = take_token(line)).empty();) {
    if (token.front() == '|') {
      cost = read_cost(token, cost);
    } else {
      uses.push_back(read_use(builder, token));
    }
  }
  const Int128 whole = cost.scaled(0, std::numeric_limits<Cost>::max()).value_or(-1);
  are_costs_whole = are_costs_whole && whole >= 0;
  builder.add_option(std::span<const Use>(uses), static_cast<Cost>(std::max<Int128>(whole, 0)));
  return cost;
}

using DeclaredNames = std::unordered_set<std::string_view>;

/// A name may not contain white space, a zero byte or any of `forbidden`.
void declare_name(std::string_view name, std::string_view forbidden, DeclaredNames& declared) {
  if (name.find_first_of(white_space) != npos || name.find('\0') != npos ||
      name.find_first_of(forbidden) != npos) {
    refuse("the DLX format cannot hold the name ", quote(name), ": choose one without spaces, ':' or '|'");
  }
  declared.insert(name);
}

/// `name`, or if that is empty, a variant of `invented` that was not declared.
std::string spell_name(std::string_view name, std::string invented, const DeclaredNames& declared) {
  if (!name.empty()) return std::string(name);
  while (declared.contains(invented)) invented += '\'';
  return invented;
}

/// One character where possible, since Knuth's programs allow no more.
std::string invent_colour(Colour colour) {
  constexpr std::string_view symbols = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return colour < symbols.size() ? std::string(1, symbols[colour]) : std::to_string(colour);
}

std::vector<std::string> spell_items(const Model& model) {
  DeclaredNames names;
  for (const auto& item : model.items) declare_name(item.name, ":|", names);
  std::vector<std::string> spelled;
  for (const auto& item : model.items) {
    spelled.push_back(spell_name(item.name, std::to_string(spelled.size()), names));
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
    if (min != max && max == Multiplicity::unlimited) {
      list += '|';
    } else if (model.items[item].primary && (min != 1 || max != 1)) {
      list += std::to_string(max) + '|';
    }
    list += names[item];
  }
  if (primary.empty()) refuse("the DLX format cannot hold a problem without a primary item");
  return primary.substr(1) + (secondary.empty() ? "" : " |") + secondary;
}

}  // namespace

ParsedProblem read_problem(std::istream& in) {
  ProblemBuilder builder;
  std::vector<Use> uses;
  std::vector<Decimal> costs;
  bool are_costs_whole = true;
  const std::string text = read_text(in);
  std::vector<Line> lines = content_lines(text, '|');
  for (Line& line : lines) {
    line.text = trim(line.text);
    on_line(line, [&] {
      &line == lines.data() ? read_items(builder, line.text)
                            : costs.push_back(read_option(builder, line.text, uses, are_costs_whole));
    });
  }
  ParsedProblem parsed = with_lines(builder.build(), lines);
  if (are_costs_whole) return parsed;
  BinaryProgram program;
  for (Option option = 0; option < costs.size(); ++option) {
    program.columns.push_back(
        {std::move(parsed.option_lines[option]), lines[option + 1].number, costs[option]});
  }
  program.warnings = std::move(parsed.warnings);
  program.source = parsed.problem;
  return to_problem(std::move(program));
}

void write_problem(std::ostream& out, const Problem& problem, const Objective& objective) {
  if (objective.maximize || Decimal::parse(objective.constant).digits != 0) {
    refuse("the DLX format cannot hold an objective that has a constant, or is to be maximised");
  }
  const Model& model = Model::of(problem);
  const std::vector<std::string> items = spell_items(model);
  DeclaredNames colours;
  for (const std::string& name : model.colour_names) declare_name(name, "", colours);

  std::string text = item_line(model, items) + '\n';
  for (Option option = 0; option < problem.option_count(); ++option) {
    if (model.uses[option].empty()) {
      refuse("the DLX format cannot hold option ", option, ", which has no items");
    }
    for (const auto [item, colour] : model.uses[option]) {
      text += items[item];
      if (colour != no_colour) {
        text += ':' + spell_name(problem.colour_name(colour), invent_colour(colour), colours);
      }
      text += ' ';
    }
    const std::string cost = objective.costs.empty() ? std::to_string(model.costs[option])
                                                     : Decimal::parse(objective.costs.at(option)).text();
    if (cost != "0") text += '|' + cost + ' ';
    text.back() = '\n';
  }
  out << text;
}

}  // namespace dlx
