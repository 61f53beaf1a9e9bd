#include "count/tables/dynamic_program.hpp"

#include <map>
#include <stdexcept>

#include "count/tables/forward_pass.hpp"

namespace dlx {
namespace {

template <std::size_t Words>
class ProgramOfWidth final : public DynamicProgram {
 public:
  ProgramOfWidth(JoinPlan plan, std::size_t max_bytes, bool will_go_back, SearchContext& context)
      : plan_(std::move(plan)),
        context_(context),
        max_bytes_(max_bytes),
        forward_(plan_, max_bytes, will_go_back ? 2 * max_bytes : 0, context),
        predicted_left_(plan_.tree.cost) {}

  Status advance(Ticks work) override try {
    const Ticks until = context_.spent() + work;
    for (; next_ < plan_.tree.nodes.size(); ++next_) {
      bool is_complete = false;
      recent_work_ +=
          static_cast<double>(context_.measure([&] { is_complete = forward_.compute(next_, until); }));
      if (!is_complete) return Status::running;
      if (forward_[next_].states.empty()) return Status::finished;
      constexpr double decay = 0.75;
      recent_work_ *= decay;
      recent_predicted_ = (recent_predicted_ + plan_.tree.nodes[next_].cost) * decay;
      predicted_left_ -= plan_.tree.nodes[next_].cost;
    }
    return Status::finished;
  } catch (const typename ForwardPass<State>::OutOfMemory&) {
    return Status::out_of_memory;
  }

  [[nodiscard]] double work_left() const override {
    return std::max(predicted_left_, 0.0) * recent_work_ / recent_predicted_;
  }

  [[nodiscard]] Count count() const override {
    return has_solutions() ? to_count(forward_[root()].counts[0]) : 0;
  }

  [[nodiscard]] std::uint64_t merged_states() const override { return forward_.merged_states(); }

  /// Going back, each state gets the number of ways to complete it with the options outside its node. An
  /// option's usage is then a sum over the pairs that have it.
  std::vector<Count> usage() override {
    std::vector<Count> usage(plan_.model.uses.size());
    if (!has_solutions()) return usage;
    std::map<std::uint32_t, StateTable<State>> completions{{root(), forward_[none]}};
    for (std::uint32_t node = root(); node != none; --node) {
      const StateTable<State> outer = std::move(completions.extract(node).mapped());
      const Inputs inputs = restore_inputs(node);
      const std::span<const Option> options = plan_.tree.options[node];
      Naturals of_left(inputs.left.states.size(), outer.counts.limbs());
      Naturals of_right(options.size() + inputs.right.states.size());
      for_each_pair(node, inputs, outer.states, [&](const Pair& pair, std::uint32_t row) {
        if (options.empty()) {
          of_left.add_product(pair.left, outer.counts[row], inputs.right.counts[pair.right]);
        } else {
          of_left.add(pair.left, outer.counts[row]);
          if (pair.right == 0) return;
        }
        of_right.add_product(pair.right, outer.counts[row], inputs.left.counts[pair.left]);
      });
      for (std::size_t i = 0; i < options.size(); ++i) {
        usage[options[i]] = to_count(of_right[1 + i]);
        context_.spend(static_cast<Ticks>(50 * of_right.limbs() * of_right.limbs()));
      }
      if (inputs.left_node != none) {
        completions[inputs.left_node] = without_zeros(inputs.left.states, of_left);
      }
      if (inputs.right_node != none) {
        completions[inputs.right_node] = without_zeros(inputs.right.states, of_right);
      }
      drop(inputs);
    }
    return usage;
  }

  /// Going back, each sample is at one state of the node. It moves to one of the pairs that make that state,
  /// with a probability in proportion to the pair's count.
  void sample(std::size_t how_many, std::mt19937_64& random, const AddToSample& add) override {
    std::map<std::uint32_t, Whereabouts> pending{{root(), {{State{}}, std::vector<std::uint32_t>(how_many)}}};
    std::vector<Word> drawn;
    for (std::uint32_t node = root(); node != none; --node) {
      const Whereabouts here = std::move(pending.extract(node).mapped());
      const Inputs inputs = restore_inputs(node);
      const std::span<const Option> options = plan_.tree.options[node];
      Naturals running_totals;
      const Table<Source> sources = find_sources(node, inputs, here.states, running_totals);
      Mover left(inputs.left.states);
      Mover right(inputs.right.states);
      for (std::size_t sample = 0; sample < how_many; ++sample) {
        const std::span<const Source> choices = sources[here.places[sample]];
        const Source* source = choices.data();
        if (choices.size() > 1) {
          draw_below(running_totals[choices.back().number], random, drawn);
          source = &*std::ranges::partition_point(
              choices, [&](const Source& choice) { return !is_less(drawn, running_totals[choice.number]); });
        }
        left.move_next_to(source->left);
        if (options.empty()) right.move_next_to(source->right);
        if (!options.empty() && source->right != 0) add(sample, options[source->right - 1]);
        context_.spend(50);
      }
      if (inputs.left_node != none) pending[inputs.left_node] = std::move(left.moved);
      if (inputs.right_node != none) pending[inputs.right_node] = std::move(right.moved);
      drop(inputs);
    }
  }

 private:
  static constexpr std::uint32_t none = JoinTree::none;
  using State = std::array<Word, Words>;
  using Pair = typename Join<State>::Pair;

  struct Inputs {
    std::uint32_t left_node;
    std::uint32_t right_node;
    const StateTable<State>& left;
    const StateTable<State>& right;
  };

  /// The states that some sample is at, and for each sample its place among them.
  struct Whereabouts {
    std::vector<State> states;
    std::vector<std::uint32_t> places;
  };

  struct Mover {
    explicit Mover(std::span<const State> table) : states(table), places(table.size(), none) {}

    void move_next_to(std::uint32_t row) {
      if (places[row] == none) {
        places[row] = static_cast<std::uint32_t>(moved.states.size());
        moved.states.push_back(states[row]);
      }
      moved.places.push_back(places[row]);
    }

    std::span<const State> states;
    std::vector<std::uint32_t> places;
    Whereabouts moved;
  };

  /// A pair of rows that makes a state.
  struct Source {
    std::uint32_t left;
    std::uint32_t right;
    std::uint32_t number;
  };

  [[nodiscard]] std::uint32_t root() const { return static_cast<std::uint32_t>(plan_.tree.nodes.size() - 1); }
  [[nodiscard]] bool has_solutions() const { return next_ > root(); }

  Inputs restore_inputs(std::uint32_t node) {
    forward_.restore(plan_.tree.nodes[node].left);
    forward_.restore(plan_.tree.nodes[node].right);
    const auto [left, right] = forward_.sides_of(node);
    return {left, right, forward_[left], forward_[right]};
  }

  void drop(const Inputs& inputs) {
    forward_.drop(inputs.left_node);
    forward_.drop(inputs.right_node);
  }

  /// Calls `visit(pair, row)` for each pair that makes a state of `wanted`, which is in that row.
  template <class Visit>
  void for_each_pair(std::uint32_t node, const Inputs& inputs, std::span<const State> wanted, Visit visit) {
    index_.build(wanted, std::max<std::size_t>(wanted.size(), 256));
    Join<State> join(plan_, node, inputs.right.states);
    for (std::uint32_t next = 0; next < inputs.left.states.size();) {
      const auto pairs = join.find_pairs(inputs.left.states, next, context_);
      for (const Pair& pair : pairs) index_.prefetch(pair.joined);
      for (const Pair& pair : pairs) {
        if (const std::uint32_t row = index_.find(pair.joined, wanted); row != none) visit(pair, row);
      }
      context_.spend(static_cast<Ticks>(pairs.size() * (30 + 10 * inputs.left.counts.limbs())));
    }
  }

  static StateTable<State> without_zeros(std::span<const State> states, const Naturals& counts) {
    StateTable<State> table{{}, Naturals(states.size(), counts.limbs())};
    for (std::size_t row = 0; row < states.size(); ++row) {
      if (trimmed(counts[row]).empty()) continue;
      table.counts.add(table.states.size(), counts[row]);
      table.states.push_back(states[row]);
    }
    return table;
  }

  /// The sources of each wanted state. For each source, by its number, `running_totals` gets the sum of its
  /// count and those of the state's sources before it.
  Table<Source> find_sources(std::uint32_t node, const Inputs& inputs, std::span<const State> wanted,
                             Naturals& running_totals) {
    std::vector<std::pair<std::uint32_t, Source>> found;
    Naturals totals(wanted.size());
    for_each_pair(node, inputs, wanted, [&](const Pair& pair, std::uint32_t row) {
      const Natural right = inputs.right.counts[inputs.right_node == none ? 0 : pair.right];
      totals.add_product(row, inputs.left.counts[pair.left], right);
      running_totals.resize(found.size() + 1);
      running_totals.add(found.size(), totals[row]);
      found.push_back({row, {pair.left, pair.right, static_cast<std::uint32_t>(found.size())}});
      if (found.size() * 2 * sizeof(Source) + running_totals.bytes() > max_bytes_ + (64 << 20)) {
        throw std::length_error("the samples need too much memory: draw fewer at a time, with other seeds");
      }
    });
    Table<Source> sources;
    sources.group(wanted.size(), [&](auto put) {
      for (const auto& [row, source] : found) put(row, source);
    });
    return sources;
  }

  JoinPlan plan_;
  SearchContext& context_;
  std::size_t max_bytes_;
  ForwardPass<State> forward_;
  StateIndex<State> index_;
  std::uint32_t next_ = 0;  ///< The node to compute. It stays at a node whose table is empty.

  // In the units of the tree's costs, and in ticks.
  double predicted_left_;
  double recent_predicted_ = 1;
  double recent_work_ = 50;
};

}  // namespace

std::unique_ptr<DynamicProgram> make_dynamic_program(const Model& model, std::span<const ItemSummary> items,
                                                     JoinTree tree, std::size_t max_bytes, bool will_go_back,
                                                     SearchContext& context) {
  context.spend(20 * static_cast<Ticks>(tree.bags.value_count()));
  JoinPlan plan{model, items, std::move(tree)};
  const std::size_t words = plan.layout.words();
  const auto make = [&]<std::size_t Words>(std::integral_constant<std::size_t, Words>) {
    return std::make_unique<ProgramOfWidth<Words>>(std::move(plan), max_bytes, will_go_back, context);
  };
  if (words <= 1) return make(std::integral_constant<std::size_t, 1>());
  if (words <= 2) return make(std::integral_constant<std::size_t, 2>());
  if (words <= 4) return make(std::integral_constant<std::size_t, 4>());
  if (words <= 12) return make(std::integral_constant<std::size_t, 12>());
  return nullptr;
}

}  // namespace dlx
