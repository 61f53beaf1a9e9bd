#include "rate/step_text.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::rate {
namespace {

/// "1", "1 or 2", "1, 2 or 3".
template <class Range, class Name>
std::string list_of(const Range& range, std::string_view joiner, Name name) {
  std::string list;
  for (auto next = range.begin(); next != range.end();) {
    const std::string item = name(*next);
    ++next;
    if (!list.empty()) next != range.end() ? list += ", " : list.append(" ").append(joiner).append(" ");
    list += item;
  }
  return list;
}

std::string counted_from_one(int index) { return std::to_string(index + 1); }

}  // namespace

void StepText::fill_in(std::string_view pattern, std::initializer_list<std::string> names) {
  for (const std::string& next : names) {
    const std::size_t gap = pattern.find("{}");
    text_.append(pattern.substr(0, gap)).append(next);
    pattern.remove_prefix(gap + 2);
  }
  text_ += pattern;
}

Step StepText::finish(std::span<const Effect> effects) {
  Step step;
  for (const Cell cell : cited_) step.because.push_back(cell);
  for (const Effect& effect : effects) {
    for (const int digit : each(effect.digits)) {
      (effect.places ? step.place : step.eliminate).push_back({effect.cell, static_cast<Digit>(digit + 1)});
    }
  }
  std::ranges::sort(step.eliminate, {}, [](Candidate gone) { return std::pair(gone.cell, gone.digit); });

  effects[0].places ? write(", so {} is {}", effects[0].cell, Digits{effects[0].digits})
                    : write_eliminations(effects);
  step.text = std::move(text_ += '.');
  return step;
}

/// Digits that are eliminated from the same cells are named together.
void StepText::write_eliminations(std::span<const Effect> effects) {
  const auto cells_losing = [&](int digit) {
    CellSet cells;
    for (const Effect& effect : effects) {
      if (has(effect.digits, digit)) cells.add(effect.cell);
    }
    return cells;
  };
  Mask unwritten = 0;
  for (const Effect& effect : effects) unwritten |= effect.digits;
  for (std::string_view opening = ", so "; unwritten != 0; opening = ", and ") {
    const CellSet cells = cells_losing(first(unwritten));
    const Mask digits = where([&](int digit) { return cells_losing(digit) == cells; });
    write(opening);
    calls_digit_it_ ? write("it") : write("{}", Digits{digits});
    write(exactly_one(digits) ? " is not in {}" : " are not in {}", any_of(cells));
    unwritten &= ~digits;
  }
}

std::string StepText::name(Cell cell) {
  cited_.add(cell);
  std::string text = "r";
  text += counted_from_one(cell / geometry_->size());
  text += 'c';
  return text += counted_from_one(cell % geometry_->size());
}

std::string StepText::name(const Cells& cells) {
  return list_of(cells.cells, cells.joiner, [&](Cell cell) { return name(cell); });
}

std::string StepText::name(Digits digits) const {
  return list_of(each(digits.digits), digits.joiner, [&](int digit) {
    return symbols_.empty() ? counted_from_one(digit) : std::string(1, symbols_[digit]);
  });
}

/// A house that has no customary number is described by its shape and a cell or two.
std::string StepText::name(House house) const {
  const int size = geometry_->size();
  const HouseKind kind = geometry_->kind(house.index);
  if (kind == HouseKind::row) return "row " + counted_from_one(house.index % size);
  if (kind == HouseKind::column) return "column " + counted_from_one(house.index % size);
  if (kind == HouseKind::box && !geometry_->is_jigsaw()) return "box " + counted_from_one(house.index % size);

  const Cell start = geometry_->cell_at(house.index, 0);
  const Cell end = geometry_->cell_at(house.index, size - 1);
  StepText description(*geometry_, symbols_);
  const int stride = geometry_->cell_at(house.index, 1) - start;
  if (kind == HouseKind::box) {
    description.write("the region that holds {}", start);
  } else if (stride == 1) {
    description.write("the window from {} to {}", start, end);
  } else if (stride == size + 1 || stride == size - 1) {
    description.write("the diagonal from {} to {}", start, end);
  } else {
    description.write("the extra house that holds {} and {}", start, end);
  }
  return description.text_;
}

std::string StepText::name(Lines lines) {
  return (lines.kind == HouseKind::row ? "rows " : "columns ") +
         list_of(each(lines.indices), "and", counted_from_one);
}

}  // namespace dlx::sudoku::rate
