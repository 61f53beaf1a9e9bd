// A problem as seen from its primary items, each of which has a bit for each of its options.
#pragma once

#include <span>
#include <vector>

#include "util/bits.hpp"
#include "model/model.hpp"

namespace dlx {

/// Some of the options of one primary item.
struct Bunch {
  Word options;
  Item item;
};

class Atlas {
 public:
  /// Once an item has none of the `spoilers` left, each option that it does have conflicts with the victims.
  struct Threat {
    Word spoilers;
    std::uint32_t first_victim;
    std::uint32_t victim_count;
  };

  /// Throws std::invalid_argument for a multiplicity, or a primary item with more than 64 options.
  explicit Atlas(const Model& model);

  /// One more than the last primary item.
  [[nodiscard]] std::size_t size() const { return options_.size(); }

  /// In rising order, which is that of their bits. A secondary item has none.
  [[nodiscard]] std::span<const Option> options_of(Item item) const { return options_[item]; }

  /// The option's bit in each of its primary items. The first of them is its home.
  [[nodiscard]] std::span<const Bunch> places_of(Option option) const { return places_[option]; }

  /// No threat applies while the item has more options than this.
  [[nodiscard]] int reach(Item item) const { return reaches_[item]; }

  // These are worked out on first use, and name options at their homes. A view lasts until the next call.

  std::span<const Bunch> conflicts(Option option) {
    if (!conflict_ranges_[option].known) [[unlikely]] {
      find_conflicts(option);
    }
    return std::span(conflicts_).subspan(conflict_ranges_[option].start, conflict_ranges_[option].size);
  }

  std::span<const Threat> threats(Item item) {
    if (!threat_ranges_[item].known) [[unlikely]] {
      find_threats(item);
    }
    return std::span(threats_).subspan(threat_ranges_[item].start, threat_ranges_[item].size);
  }

  [[nodiscard]] std::span<const Bunch> victims(const Threat& threat) const {
    return std::span(victims_).subspan(threat.first_victim, threat.victim_count);
  }

 private:
  struct Range {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    bool known = false;
  };

  template <class Visit>
  void for_each_rival(Option option, Visit visit) const;
  void find_conflicts(Option option);
  void find_threats(Item item);

  const Model& model_;
  Table<Option> options_;
  Table<Bunch> places_;

  std::vector<Range> conflict_ranges_;
  std::vector<Bunch> conflicts_;
  std::vector<Range> threat_ranges_;
  std::vector<int> reaches_;
  std::vector<Threat> threats_;
  std::vector<Bunch> victims_;

  // Scratch space. Between calls the words are 0.
  std::vector<Word> tally_;
  std::vector<std::uint32_t> tallied_;
};

}  // namespace dlx
