#include "optimize/blockers.hpp"

#include <algorithm>

#include "util/bits.hpp"

namespace dlx {
namespace {

/// Items with more options than this seldom have a blocker, and take long to try.
constexpr std::size_t most_options = 2 * word_bits;

class BlockerSearch {
 public:
  BlockerSearch(const Remainder& node, Run& run)
      : node_(node), rows_(node.rows()), run_(run), fillers_(rows_.size()) {
    users_.group(rows_.size(), [&](auto put) {
      for (const Option option : node.position().live) {
        for (const Row row : rows_.of(option)) put(row, option);
      }
    });
    run.spend(8 * static_cast<Cycles>(users_.value_count()));
  }

  /// With repeats. The view lasts until the next call.
  std::span<const Option> blockers_of(Item item) {
    const std::span<const Option> options = users_[item];
    suspects_.clear();
    for (const Row row :
         rows_.of(std::ranges::min(options, {}, [&](Option option) { return conflicts_of(option); }))) {
      if (row != item && node_.room(row) == 1) {
        suspects_.insert(suspects_.end(), users_[row].begin(), users_[row].end());
      }
    }
    for (std::size_t first = 0; first < options.size(); first += word_bits) {
      keep_suspects_against(options.subspan(first, std::min(word_bits, options.size() - first)), item);
    }
    return suspects_;
  }

 private:
  [[nodiscard]] std::size_t conflicts_of(Option option) const {
    std::size_t conflicts = 0;
    for (const Row row : rows_.of(option)) conflicts += node_.size(row);
    return conflicts;
  }

  /// Keeps those that conflict with all of these options, and do not cover `item` themselves.
  void keep_suspects_against(std::span<const Option> options, Item item) {
    Word all = 0;
    for (std::size_t place = 0; place < options.size(); ++place) {
      all |= bit_of(place);
      for (const Row row : rows_.of(options[place])) {
        fillers_[row] |= node_.room(row) == 1 ? bit_of(place) : 0;
      }
    }
    run_.spend(40 * static_cast<Cycles>(options.size() + suspects_.size()));
    std::erase_if(suspects_, [&](Option suspect) {
      Word conflicts = 0;
      for (const Row row : rows_.of(suspect)) conflicts |= fillers_[row];
      return conflicts != all || std::ranges::count(rows_.of(suspect), item) != 0;
    });
    for (const Option option : options) {
      for (const Row row : rows_.of(option)) fillers_[row] = 0;
    }
  }

  const Remainder& node_;
  const Rows& rows_;
  Run& run_;
  Table<Option> users_;
  std::vector<Word> fillers_;  ///< For each row, those of the options in hand that would fill it.
  std::vector<Option> suspects_;
};

}  // namespace

std::vector<bool> find_blockers(const Model& model, const Remainder& node, Run& run) {
  BlockerSearch search(node, run);
  std::vector<bool> blockers(model.uses.size());
  for (Item item = 0; item < model.items.size(); ++item) {
    if (node.need(item) == 0 || node.size(item) > most_options) continue;
    for (const Option option : search.blockers_of(item)) blockers[option] = true;
  }
  return blockers;
}

}  // namespace dlx
