// The only file that uses nauty, by Brendan McKay and Adolfo Piperno.
#include "symmetry/problem_graph.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <unordered_map>
#include <utility>

// Last, since its macros and global names would clash with the standard headers.
#include <nausparse.h>

namespace dlx::batch {
namespace {

using Clock = std::chrono::steady_clock;

// The kinds of vertices. That of a primary item is its multiplicity, with the maximum in the high half,
// unless that is 0.
enum VertexKind : std::uint64_t {
  marked_option,
  plain_option,
  secondary_item,
  item_colour,
  closed_item,
  first_unique
};

/// The finaliser of SplitMix64.
std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

/// The order in which pairs are added does not matter.
void add_pair(std::uint64_t first, std::uint64_t second, Fingerprint& hash) {
  hash[0] += scramble(scramble(first + 0x9E3779B97F4A7C15) + second);
  hash[1] += scramble(scramble(second + 0xD1B54A32D192ED03) ^ first);
}

/// One call of nauty. Its callbacks take no pointer to the caller's data, so they find it in `current`.
struct NautyCall {
  static inline thread_local NautyCall* current = nullptr;

  /// Fills `group`, which has the orbits of all vertices. Returns false if the call was ended early.
  bool run(const std::vector<std::uint64_t>& kinds) {
    // `order` lists the vertices kind by kind, and `same_kind` is 0 at the last of each. nauty then makes
    // `order` the canonical one.
    std::vector<int> order(kinds.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int vertex) { return kinds[vertex]; });
    std::vector<int> same_kind(order.size());
    for (std::size_t i = 0; i + 1 < order.size(); ++i) {
      same_kind[i] = kinds[order[i]] == kinds[order[i + 1]] ? 1 : 0;
    }

    DEFAULTOPTIONS_SPARSEGRAPH(settings);
    settings.defaultptn = FALSE;
    settings.tc_level = 0;  // Choosing the best cell to split takes longer here than it saves.
    settings.getcanon = query.wants_fingerprint ? TRUE : FALSE;
    settings.usernodeproc = [](graph*, int*, int*, int level, int, int, int, int, int) {
      current->guarded([&] { current->visit_node(level); });
    };
    settings.userautomproc = [](int, int* images, int*, int, int, int) {
      if (current->query.on_generator) {
        current->guarded([&] { current->query.on_generator({images, current->options}); });
      }
    };
    settings.userlevelproc = [](int*, int*, int, int*, statsblk*, int, int index, int, int, int, int) {
      current->guarded([&] { current->group.size *= static_cast<std::uint64_t>(index); });
    };
    statsblk statistics;
    group.orbits.resize(order.size());
    sparsegraph canonical{};
    current = this;
    sparsenauty(&sparse, order.data(), same_kind.data(), group.orbits.data(), &settings, &statistics,
                &canonical);
    current = nullptr;
    if (gave_up) request_kill(false);
    const bool is_complete = statistics.errstatus == 0 && !gave_up;
    for (int vertex = 0; is_complete && query.wants_fingerprint && vertex < canonical.nv; ++vertex) {
      add_pair(~static_cast<std::size_t>(vertex), kinds[order[vertex]], group.fingerprint);
      for (const int other : std::span(canonical.e + canonical.v[vertex], canonical.d[vertex])) {
        if (vertex < other) add_pair(vertex, other, group.fingerprint);
      }
    }
    // nauty keeps memory for each thread, and would lose it when the thread ends.
    SG_FREE(canonical);
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
    if (failure) std::rethrow_exception(failure);
    return is_complete;
  }

  /// The flag is one for all threads, so it may end their calls too. They then start again.
  static void request_kill(bool kill) {
    std::atomic_ref(const_cast<int&>(nauty_kill_request)).store(kill ? 1 : 0);
  }

  /// An exception must not pass through nauty's C code.
  template <class Step>
  void guarded(Step step) noexcept {
    try {
      step();
    } catch (...) {
      failure = std::current_exception();
      gave_up = true;
    }
    if (gave_up) request_kill(true);
  }

  void visit_node(int level) {
    constexpr int max_level = 4000;  // nauty recurses, and takes memory for each level.
    work += 10.0 * sparse.nv + 3.0 * static_cast<double>(sparse.nde);
    gave_up = gave_up || level > max_level || work > query.max_work;
    if (limits.stop.stop_requested()) throw Interrupted(Interrupted::Cause::stop);
    if (limits.timeout && Clock::now() - started >= *limits.timeout) {
      throw Interrupted(Interrupted::Cause::timeout);
    }
  }

  const ProblemGraph::Query& query;
  const Limits& limits;
  Clock::time_point started;
  std::size_t options;
  sparsegraph sparse;
  ProblemGraph::Group group{};
  double work = 130.0 * static_cast<double>(sparse.nv + sparse.nde);
  bool gave_up = false;
  std::exception_ptr failure{};
};

}  // namespace

ProblemGraph::ProblemGraph(const Problem& problem)
    : options_(problem.option_count()), kinds_(options_, plain_option) {
  for (Item item = 0; item < problem.item_count(); ++item) {
    const auto [min, max] = problem.multiplicity(item);
    const std::uint64_t kind = max == 0 ? closed_item : std::uint64_t{max} << 32 | min;
    kinds_.push_back(problem.is_primary(item) ? kind : secondary_item);
  }
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  std::unordered_map<std::uint64_t, std::size_t> colour_vertices;
  const auto vertex_of = [&](Use use) {
    if (use.colour == no_colour) return options_ + use.item;
    const auto [known, is_new] =
        colour_vertices.try_emplace(std::uint64_t{use.item} << 32 | use.colour, kinds_.size());
    if (is_new) {
      edges.emplace_back(kinds_.size(), options_ + use.item);
      kinds_.push_back(item_colour);
    }
    return known->second;
  };
  for (Option option = 0; option < options_; ++option) {
    if (std::ranges::none_of(problem.uses(option), [&](Use use) { return problem.is_primary(use.item); })) {
      kinds_[option] = first_unique + option;
      continue;
    }
    for (const Use use : problem.uses(option)) edges.emplace_back(option, vertex_of(use));
  }

  degrees_.resize(kinds_.size());
  for (const auto& [a, b] : edges) {
    ++degrees_[a];
    ++degrees_[b];
  }
  std::unordered_map<std::uint64_t, std::uint64_t> unused_items;  // Of each kind.
  for (std::size_t vertex = options_; vertex < kinds_.size(); ++vertex) {
    if (degrees_[vertex] != 0) continue;
    unused_item_swaps_ *= ++unused_items[std::exchange(kinds_[vertex], first_unique + vertex)];
  }
  starts_.resize(kinds_.size());
  std::inclusive_scan(degrees_.begin(), degrees_.end(), starts_.begin(), std::plus(), std::size_t{0});
  neighbours_.resize(2 * edges.size());
  for (const auto& [a, b] : edges) {
    neighbours_[--starts_[a]] = static_cast<int>(b);
    neighbours_[--starts_[b]] = static_cast<int>(a);
  }
}

std::optional<ProblemGraph::Group> ProblemGraph::find_group(const Query& query, const Limits& limits,
                                                            double& work) const {
  if (kinds_.empty()) return Group();
  // nauty cannot be stopped within a refinement, which may take quadratic time.
  if (const auto vertices = static_cast<double>(kinds_.size()); vertices * vertices / 8 > query.max_work) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> kinds = kinds_;
  for (const Option option : query.marked) kinds[option] = marked_option;
  sparsegraph sparse{};
  sparse.nv = static_cast<int>(kinds.size());
  sparse.nde = neighbours_.size();
  sparse.v = const_cast<std::size_t*>(starts_.data());
  sparse.d = const_cast<int*>(degrees_.data());
  sparse.e = const_cast<int*>(neighbours_.data());

  static std::mutex one_at_a_time;
  std::unique_lock lock(one_at_a_time, std::defer_lock);
  if constexpr (HAVE_TLS == 0) lock.lock();  // Such a build of nauty shares its variables between threads.
  for (const Clock::time_point started = Clock::now();;) {
    NautyCall call{query, limits, started, options_, sparse};
    const bool is_complete = call.run(kinds);
    if (!is_complete && !call.gave_up) continue;
    work += call.work;
    if (!is_complete) return std::nullopt;
    call.group.orbits.resize(options_);
    call.group.size *= unused_item_swaps_;
    return std::move(call.group);
  }
}

ProblemGraph::Group ProblemGraph::require_group(const Query& query, const Limits& limits) const {
  // Beyond this, nauty may not notice a limit for many seconds.
  constexpr std::size_t most_vertices = 100'000;
  if (kinds_.size() > most_vertices) {
    throw std::length_error(
        "the problem is too large for classes: the limit is 100,000 options, items and colours");
  }
  double work = 0;
  if (std::optional<Group> group = find_group(query, limits, work)) return std::move(*group);
  throw std::length_error(
      "the problem has too many symmetries: thousands of its parts can be swapped independently");
}

}  // namespace dlx::batch
