// The search structure for small, hard problems. A node is a word for each primary item, with a bit for each
// of its live options, so nothing needs undoing. It works harder at a node than the others do: it drops every
// option that conflicts with all that some item has left, and every option that a sum rules out.
#include <algorithm>
#include <limits>

#include "engines/engine.hpp"
#include "engines/masks/propagation_queue.hpp"
#include "engines/masks/sum_propagator.hpp"
#include "engines/masks/impacts.hpp"
#include "search/tree_search.hpp"

namespace dlx {
namespace {

/// Without the instruction, which not every processor has.
constexpr int count_bits(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

constexpr std::uint64_t first_patience = 1000;  ///< In dead ends.

class Masks final : public Engine {
 public:
  /// Its first child takes the option, and its second does without.
  struct Node {
    Bunch branch;
    Forecast::Size size;
    bool tried;
    std::uint32_t children;
  };

  Masks(const Model& model, std::span<const Sum> sums)
      : model_(model),
        atlas_(model),
        width_(2 * atlas_.size() + words_for(atlas_.size())),
        nodes_(model.usable.size() + 1),
        forecast_(model.uses.size()),
        narrowed_(atlas_.size()),
        stale_(sums.size()),
        decided_(2 * atlas_.size() + 1) {
    for (const Sum& sum : sums) equations_.emplace_back(sum, model, atlas_);
    for (Item item = 0; item < atlas_.size(); ++item) {
      const auto is_at_home = [&](Option option) { return home_of(option).item == item; };
      if (std::ranges::any_of(atlas_.options_of(item), is_at_home)) homes_.push_back(item);
    }
    equations_of_.group(atlas_.size(), [&](auto put) {
      for (std::uint32_t index = 0; index < equations_.size(); ++index) {
        equations_[index].for_each_item([&](Item item) { put(item, index); });
      }
    });
  }

  void search(const Subproblem& part, Run& run) override {
    run_ = &run;
    dead_ends_ = 0;
    patience_ = first_patience;
    trial_.reset();
    restarting_ = false;
    drop_agenda();
    enter(nodes_.front());
    std::fill_n(masks_, width_, 0);
    for (Item item = 0; item < atlas_.size(); ++item) {
      if (!model_.items[item].primary) continue;
      fill_first(masks_ + item, 1, atlas_.options_of(item).size());
      insert(open(), item);
      note_change(item, masks_[item]);
      seen()[item] = ~Word{0};
    }
    for (std::uint32_t index = 0; index < equations_.size(); ++index) stale_.add(index);
    for (const Option option : part.excluded) {
      if (!atlas_.places_of(option).empty()) strike(home_of(option));
    }
    for (const Option option : part.forced) {
      if (atlas_.places_of(option).empty() || !is_live(option)) return;
      take(option);
    }
    TreeSearch(*this, run).explore(nodes_.data());
  }

  void forget() override { forecast_.forget(); }

  bool settle(Node& node) {
    node.children = 0;
    node.tried = false;
    if (restarting_) return false;
    const std::optional<Option> trial = std::exchange(trial_, std::nullopt);
    if (!propagate()) {
      drop_agenda();
      if (trial) forecast_.note_dead_end(*trial);
      restarting_ = ++dead_ends_ > patience_ && run_->solutions == 0 && run_->guide == nullptr;
      return false;
    }
    node.size = 0;
    for (const Item item : homes_) node.size += Forecast::size_of(count_bits(masks_[item]));
    if (trial) forecast_.note_shrinkage(*trial, size_before_ - node.size);

    const std::optional<Item> item = choose_item();
    if (!item) return true;
    node.branch = {choose_option(*item), *item};
    node.children = 2;
    return false;
  }

  /// A restart fails every node on its way up. At the root, it passes over the second child's exclusion.
  void descend(Node& parent, Node& child) {
    enter(child);
    if (&child != &parent) std::copy_n(masks_ - width_, width_, masks_);
    const auto [option, item] = parent.branch;
    const bool is_first = !std::exchange(parent.tried, true);
    if (restarting_) {
      restarting_ = &parent != nodes_.data();
      if (!restarting_) patience_ = 3 * dead_ends_;
      return;
    }
    strike({is_first ? ~option : option, item});
    size_before_ = parent.size;
    if (std::has_single_bit(masks_[item])) trial_ = atlas_.options_of(item)[lowest(masks_[item], 0)];
  }

  static void skip(Node& parent) { parent.tried = true; }

  void exclude(Node& /*node*/, std::span<const Option> options) {
    for (const Option option : options) strike(home_of(option));
  }

  static bool delegate(const Node& /*node*/, TreeSearch<Masks>& /*search*/) { return false; }

  void list_chosen(const Node& /*node*/, std::vector<Option>& out) const { list(false, out); }
  void list_live(const Node& /*node*/, std::vector<Option>& out) const { list(true, out); }

  [[nodiscard]] Cycles step_cycles() const { return 500 + 10 * static_cast<Cycles>(width_); }

 private:
  /// The items that no taken option covers.
  [[nodiscard]] Word* open() const { return masks_ + 2 * atlas_.size(); }
  [[nodiscard]] Word* seen() const { return masks_ + atlas_.size(); }
  [[nodiscard]] bool is_open(Item item) const { return (open()[item / word_bits] & bit_of(item)) != 0; }

  [[nodiscard]] Bunch home_of(Option option) const { return atlas_.places_of(option).front(); }
  [[nodiscard]] bool is_live(Option option) const {
    return (masks_[home_of(option).item] & home_of(option).options) != 0;
  }

  void enter(const Node& node) {
    const auto slot = static_cast<std::size_t>(&node - nodes_.data());
    if (stack_.size() < (slot + 1) * width_) stack_.resize((slot + 1) * width_);
    masks_ = stack_.data() + slot * width_;
  }

  void list(bool of_open_items, std::vector<Option>& out) const {
    for (const Option option : model_.usable) {
      if (is_live(option) && is_open(home_of(option).item) == of_open_items) out.push_back(option);
    }
  }

  [[gnu::always_inline]] void note_change(Item item, Word mask) {
    *decided_end_ = item;
    decided_end_ += (mask & (mask - 1)) == 0 ? 1 : 0;
    narrowed_.add(item);
  }

  [[gnu::always_inline]] void strike(Bunch bunch) {
    Word* const masks = masks_;
    for (Word rest = masks[bunch.item] & bunch.options; rest != 0; rest &= rest - 1) {
      for (const Bunch place : atlas_.places_of(atlas_.options_of(bunch.item)[lowest(rest, 0)])) {
        note_change(place.item, masks[place.item] &= ~place.options);
      }
    }
  }

  /// Most of the bunches have nothing left, and are passed over without a branch.
  void strike(std::span<const Bunch> bunches) {
    Bunch* end = hits_.data();
    for (const Bunch bunch : bunches) {
      *end = bunch;
      end += (masks_[bunch.item] & bunch.options) != 0 ? 1 : 0;
    }
    for (const Bunch bunch : std::span(hits_.data(), end)) strike(bunch);
  }

  void take(Option option) {
    for (const Bunch place : atlas_.places_of(option)) erase(open(), place.item);
    strike(atlas_.conflicts(option));
    ++run_->statistics.nodes;
    run_->spend(300);
  }

  /// The cheaper deductions go first. Returns false at a dead end.
  bool propagate() {
    for (;;) {
      if (!take_forced()) return false;
      for (const Item item : narrowed_.take_all()) {
        for (const std::uint32_t index : equations_of_[item]) stale_.add(index);
        const bool has_few_left = count_bits(masks_[item]) <= atlas_.reach(item);
        suspects_.add(item, is_open(item) & has_few_left);
      }
      if (!stale_.empty() && suspects_.empty()) {
        for (const std::uint32_t index : stale_.take_all()) {
          if (!revise(equations_[index]) || !take_forced()) return false;
        }
      } else if (!suspects_.empty()) {
        for (const Item item : suspects_.take_all()) {
          carry_out_threats(item);
          if (!take_forced()) return false;
        }
      } else {
        return true;
      }
    }
  }

  bool take_forced() {
    while (decided_end_ != decided_.data()) {
      const Item item = *--decided_end_;
      if (masks_[item] == 0) return false;
      if (is_open(item)) take(atlas_.options_of(item)[lowest(masks_[item], 0)]);
    }
    return true;
  }

  void carry_out_threats(Item item) {
    const Word live = masks_[item];
    const Word before = std::exchange(seen()[item], live);
    for (const Atlas::Threat& threat : atlas_.threats(item)) {
      if (((live & threat.spoilers) == 0) & ((before & threat.spoilers) != 0)) strike(atlas_.victims(threat));
    }
  }

  bool revise(Equation& equation) {
    ruled_out_.clear();
    run_->spend(20 * static_cast<Cycles>(equation.size()));
    if (!equation.revise(masks_, ruled_out_)) return false;
    for (const Bunch bunch : ruled_out_) strike(bunch);
    return true;
  }

  void drop_agenda() {
    decided_end_ = decided_.data();
    narrowed_.take_all();
    stale_.take_all();
    suspects_.take_all();
  }

  /// The open item whose options are expected to leave least in all.
  [[nodiscard]] std::optional<Item> choose_item() const {
    std::optional<Item> best;
    Forecast::Share least = std::numeric_limits<Forecast::Share>::max();
    for_each_member(std::span(open(), words_for(atlas_.size())), [&](Item item) {
      const Option* const options = atlas_.options_of(item).data();
      Forecast::Share total = 0;
      for (Word rest = masks_[item]; rest != 0 && total < least; rest &= rest - 1) {
        total += forecast_.share_of(options[lowest(rest, 0)]);
      }
      if (total >= least) return;
      least = total;
      best = item;
    });
    return best;
  }

  /// The bit of the option that is expected to leave most, and so is the likeliest to be in a solution.
  [[nodiscard]] Word choose_option(Item item) const {
    Word best = 0;
    Forecast::Share most = 0;
    for (Word rest = masks_[item]; rest != 0; rest &= rest - 1) {
      const Forecast::Share share = forecast_.share_of(atlas_.options_of(item)[lowest(rest, 0)]);
      if (share <= most) continue;
      most = share;
      best = rest & -rest;
    }
    return best;
  }

  const Model& model_;
  Atlas atlas_;
  std::vector<Equation> equations_;
  Table<std::uint32_t> equations_of_;  ///< By item.
  Run* run_ = nullptr;

  /// A node's words: a mask for each item, each again as it was when its threats were last carried out,
  /// then the set of open items.
  std::size_t width_;
  std::vector<Node> nodes_;
  std::vector<Word> stack_;
  Word* masks_ = nullptr;  ///< Those of the current node.

  Forecast forecast_;
  std::vector<Item> homes_;      ///< The items whose options make up a node's size.
  std::optional<Option> trial_;  ///< The option that the latest descent took, if it took one.
  Forecast::Size size_before_ = 0;

  // Until there is a solution, the search starts again with what it has learnt, each time with more patience.
  std::uint64_t dead_ends_ = 0;
  std::uint64_t patience_ = 0;
  bool restarting_ = false;

  // What is yet to be followed up.
  Agenda narrowed_;            ///< Items that have lost an option.
  Agenda stale_;               ///< The equations of such items.
  std::vector<Item> decided_;  ///< Items with one option left, and again if with none.
  Item* decided_end_ = decided_.data();
  Agenda suspects_{atlas_.size()};  ///< Items that may have come to threaten others.

  // Scratch space.
  std::vector<Bunch> hits_ = std::vector<Bunch>(model_.uses.size() + 1);
  std::vector<Bunch> ruled_out_;
};

}  // namespace

std::unique_ptr<Engine> make_masks_engine(const Model& model, std::span<const Sum> sums) {
  return std::make_unique<Masks>(model, sums);
}

}  // namespace dlx
