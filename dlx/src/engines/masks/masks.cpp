// The engine for small, hard problems. A node is a word for each primary item, with a bit for each of its
// live options, so nothing needs undoing. It propagates more than the other engines do: it removes every
// option that conflicts with all the options that some item has left, and every option that a sum rules out.
#include <algorithm>
#include <limits>

#include "engines/engine.hpp"
#include "engines/masks/impacts.hpp"
#include "engines/masks/propagation_queue.hpp"
#include "engines/masks/sum_propagator.hpp"
#include "search/restart_policy.hpp"
#include "search/tree_search.hpp"

namespace dlx {
namespace {

/// Faster than std::popcount where the compiler may not assume the POPCNT instruction.
constexpr int count_bits(Word word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return static_cast<int>(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

constexpr RestartPolicy masks_restart_policy(RestartPolicy::Schedule::geometric, 1000);

class Masks final : public Engine {
 public:
  /// The first child takes the option, and the second excludes it.
  struct Node {
    DomainMask branch;
    Impacts::Size size;
    bool tried;
    std::uint32_t children;
  };

  Masks(const Model& model, std::span<const Sum> sums)
      : model_(model),
        table_(model),
        width_(2 * table_.size() + words_for(table_.size())),
        nodes_(model.usable.size() + 1),
        impacts_(model.uses.size()),
        changed_items_(table_.size()),
        sum_queue_(sums.size()),
        decided_(2 * table_.size() + 1) {
    for (const Sum& sum : sums) sums_.emplace_back(sum, model, table_);
    for (Item item = 0; item < table_.size(); ++item) {
      const auto comes_first = [&](Option option) { return first_bit_of(option).item == item; };
      if (std::ranges::any_of(table_.options_of(item), comes_first)) first_items_.push_back(item);
    }
    sums_of_.group(table_.size(), [&](auto put) {
      for (std::uint32_t index = 0; index < sums_.size(); ++index) {
        for (const SumPropagator::Term& term : sums_[index].terms()) put(term.item, index);
      }
    });
  }

  void search(const Subproblem& part, SearchContext& context) override {
    context_ = &context;
    policy_ = masks_restart_policy;
    policy_.begin_run();
    decision_.reset();
    restarting_ = false;
    clear_queues();
    enter(nodes_.front());
    std::fill_n(masks_, width_, 0);
    for (Item item = 0; item < table_.size(); ++item) {
      if (!model_.items[item].primary) continue;
      fill_first(masks_ + item, 1, table_.options_of(item).size());
      insert(open(), item);
      note_change(item, masks_[item]);
      last_checked()[item] = ~Word{0};
    }
    for (std::uint32_t index = 0; index < sums_.size(); ++index) sum_queue_.add(index);
    for (const Option option : part.excluded) {
      if (!table_.bits_of(option).empty()) remove(first_bit_of(option));
    }
    for (const Option option : part.forced) {
      if (table_.bits_of(option).empty() || !is_live(option)) return;
      take(option);
    }
    TreeSearch(*this, context).explore(nodes_.data());
  }

  void forget() override { impacts_.forget(); }

  bool expand(Node& node) {
    node.children = 0;
    node.tried = false;
    if (restarting_) return false;
    const std::optional<Option> decision = std::exchange(decision_, std::nullopt);
    if (!propagate()) {
      clear_queues();
      if (decision) impacts_.note_dead_end(*decision);
      policy_.count_dead_end();
      restarting_ = policy_.is_due() && context_->solutions == 0 &&
                    (context_->hook == nullptr || context_->hook->allows_restarts());
      return false;
    }
    node.size = 0;
    for (const Item item : first_items_) node.size += Impacts::size_of(count_bits(masks_[item]));
    if (decision) impacts_.note_shrinkage(*decision, size_before_ - node.size);

    const std::optional<Item> item = choose_item();
    if (!item) return true;
    node.branch = {choose_option(*item), *item};
    node.children = 2;
    return false;
  }

  /// A restart fails every node on the way back to the root. There, the second child begins the new run, and
  /// so does not exclude the first child's option.
  void descend(Node& parent, Node& child) {
    enter(child);
    if (&child != &parent) std::copy_n(masks_ - width_, width_, masks_);
    const auto [option, item] = parent.branch;
    const bool is_first = !std::exchange(parent.tried, true);
    if (restarting_) {
      restarting_ = &parent != nodes_.data();
      if (!restarting_) policy_.begin_run();
      return;
    }
    remove({is_first ? ~option : option, item});
    size_before_ = parent.size;
    if (std::has_single_bit(masks_[item])) decision_ = table_.options_of(item)[lowest(masks_[item], 0)];
  }

  static void skip(Node& parent) { parent.tried = true; }

  void exclude(Node& /*node*/, std::span<const Option> options) {
    for (const Option option : options) remove(first_bit_of(option));
  }

  static bool delegate(const Node& /*node*/, TreeSearch<Masks>& /*search*/) { return false; }

  void list_chosen(const Node& /*node*/, std::vector<Option>& out) const { list(false, out); }
  void list_live(const Node& /*node*/, std::vector<Option>& out) const { list(true, out); }

  [[nodiscard]] Ticks step_ticks() const { return 500 + 10 * static_cast<Ticks>(width_); }

 private:
  /// The items that no taken option covers.
  [[nodiscard]] Word* open() const { return masks_ + 2 * table_.size(); }
  [[nodiscard]] Word* last_checked() const { return masks_ + table_.size(); }
  [[nodiscard]] bool is_open(Item item) const { return (open()[item / word_bits] & bit_of(item)) != 0; }

  [[nodiscard]] DomainMask first_bit_of(Option option) const { return table_.bits_of(option).front(); }
  [[nodiscard]] bool is_live(Option option) const {
    return (masks_[first_bit_of(option).item] & first_bit_of(option).options) != 0;
  }

  void enter(const Node& node) {
    const auto slot = static_cast<std::size_t>(&node - nodes_.data());
    if (stack_.size() < (slot + 1) * width_) stack_.resize((slot + 1) * width_);
    masks_ = stack_.data() + slot * width_;
  }

  void list(bool of_open_items, std::vector<Option>& out) const {
    for (const Option option : model_.usable) {
      if (is_live(option) && is_open(first_bit_of(option).item) == of_open_items) out.push_back(option);
    }
  }

  DLX_ALWAYS_INLINE void note_change(Item item, Word mask) {
    *decided_end_ = item;
    decided_end_ += (mask & (mask - 1)) == 0 ? 1 : 0;
    changed_items_.add(item);
  }

  DLX_ALWAYS_INLINE void remove(DomainMask removed) {
    Word* const masks = masks_;
    for (Word rest = masks[removed.item] & removed.options; rest != 0; rest &= rest - 1) {
      for (const DomainMask bit : table_.bits_of(table_.options_of(removed.item)[lowest(rest, 0)])) {
        note_change(bit.item, masks[bit.item] &= ~bit.options);
      }
    }
  }

  /// Most of the masks have no live option left, and are skipped without a branch.
  void remove(std::span<const DomainMask> removals) {
    DomainMask* end = hits_.data();
    for (const DomainMask removed : removals) {
      *end = removed;
      end += (masks_[removed.item] & removed.options) != 0 ? 1 : 0;
    }
    for (const DomainMask removed : std::span(hits_.data(), end)) remove(removed);
  }

  void take(Option option) {
    for (const DomainMask bit : table_.bits_of(option)) erase(open(), bit.item);
    remove(table_.conflicts(option));
    ++context_->statistics.nodes;
    context_->spend(300);
  }

  /// The cheaper deductions go first. Returns false at a dead end.
  bool propagate() {
    for (;;) {
      if (!take_forced()) return false;
      for (const Item item : changed_items_.take_all()) {
        for (const std::uint32_t index : sums_of_[item]) sum_queue_.add(index);
        const bool has_few_left = count_bits(masks_[item]) <= table_.support_threshold(item);
        support_queue_.add(item, is_open(item) & has_few_left);
      }
      if (!sum_queue_.empty() && support_queue_.empty()) {
        for (const std::uint32_t index : sum_queue_.take_all()) {
          if (!revise(sums_[index]) || !take_forced()) return false;
        }
      } else if (!support_queue_.empty()) {
        for (const Item item : support_queue_.take_all()) {
          remove_unsupported(item);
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
      if (is_open(item)) take(table_.options_of(item)[lowest(masks_[item], 0)]);
    }
    return true;
  }

  void remove_unsupported(Item item) {
    const Word live = masks_[item];
    const Word before = std::exchange(last_checked()[item], live);
    for (const ConflictTable::SupportGroup& group : table_.support_groups(item)) {
      if (((live & group.supports) == 0) & ((before & group.supports) != 0)) remove(table_.dependents(group));
    }
  }

  bool revise(SumPropagator& sum) {
    ruled_out_.clear();
    context_->spend(20 * std::ssize(sum.terms()));
    if (!sum.revise(masks_, ruled_out_)) return false;
    for (const DomainMask removed : ruled_out_) remove(removed);
    return true;
  }

  void clear_queues() {
    decided_end_ = decided_.data();
    changed_items_.take_all();
    sum_queue_.take_all();
    support_queue_.take_all();
  }

  /// The open item whose options are expected to leave the smallest subtrees in total.
  [[nodiscard]] std::optional<Item> choose_item() const {
    std::optional<Item> best;
    Impacts::Fraction least = std::numeric_limits<Impacts::Fraction>::max();
    for_each_member(std::span(open(), words_for(table_.size())), [&](Item item) {
      const Option* const options = table_.options_of(item).data();
      Impacts::Fraction total = 0;
      Word rest = masks_[item];
      const auto add_next = [&] {
        total += impacts_.fraction_left(options[lowest(rest, 0)]);
        rest &= rest - 1;
      };
      // An open item has at least two options, and those are mostly enough to rule it out.
      add_next();
      add_next();
      while (total < least && rest != 0) add_next();
      if (total >= least) return;
      least = total;
      best = item;
    });
    return best;
  }

  /// The bit of the option that is expected to leave the largest subtree, and so is likeliest to be in a
  /// solution.
  [[nodiscard]] Word choose_option(Item item) const {
    Word best = 0;
    Impacts::Fraction most = 0;
    for (Word rest = masks_[item]; rest != 0; rest &= rest - 1) {
      const Impacts::Fraction fraction = impacts_.fraction_left(table_.options_of(item)[lowest(rest, 0)]);
      if (fraction <= most) continue;
      most = fraction;
      best = rest & -rest;
    }
    return best;
  }

  const Model& model_;
  ConflictTable table_;
  std::vector<SumPropagator> sums_;
  Table<std::uint32_t> sums_of_;  ///< By item.
  SearchContext* context_ = nullptr;

  /// A node's words: each item's domain, then each domain as it was when its supports were last checked, then
  /// the set of open items.
  std::size_t width_;
  std::vector<Node> nodes_;
  std::vector<Word> stack_;
  Word* masks_ = nullptr;  ///< Those of the current node.

  Impacts impacts_;
  std::vector<Item> first_items_;   ///< Those that are first in some option, and so make up a node's size.
  std::optional<Option> decision_;  ///< The option that the latest descent took, if it took one.
  Impacts::Size size_before_ = 0;

  // Until there is a solution, the search restarts now and then, and keeps the impacts that it has learned.
  RestartPolicy policy_ = masks_restart_policy;
  bool restarting_ = false;

  // What propagation has yet to look at.
  PropagationQueue changed_items_;  ///< Items that have lost an option.
  PropagationQueue sum_queue_;      ///< The sums of such items.
  std::vector<Item> decided_;       ///< Items with one option left. They are added again if they lose that.
  Item* decided_end_ = decided_.data();
  PropagationQueue support_queue_{table_.size()};  ///< Items that may have lost an option's last support.

  // Scratch space.
  std::vector<DomainMask> hits_ = std::vector<DomainMask>(model_.uses.size() + 1);
  std::vector<DomainMask> ruled_out_;
};

}  // namespace

std::unique_ptr<Engine> make_masks_engine(const Model& model, std::span<const Sum> sums) {
  return std::make_unique<Masks>(model, sums);
}

}  // namespace dlx
