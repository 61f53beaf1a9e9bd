// Stores clauses, propagates them by two watched literals, and forgets the least useful learned ones.
#pragma once

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include "learning/trail.hpp"
#include "search/effort.hpp"

namespace dlx {

/// A clause's glue is its literal block distance (LBD) less one: the number of levels among its literals when
/// it was learned, without the conflict's own. The lower it is, the more useful the clause tends to be
/// (Audemard and Simon, 2009).
class Clauses {
 public:
  /// Where a clause starts in the arena.
  using Handle = std::uint32_t;

  /// The glue of a clause that does not follow from the others, and so must never be forgotten.
  static constexpr std::uint32_t permanent = 0;

  explicit Clauses(Variable variables) : watches_(2 * std::size_t{variables}) {}

  [[nodiscard]] std::span<const Literal> literals(Handle clause) const {
    return {&arena_[clause + header], arena_[clause + size]};
  }

  /// The memory of the clauses that may be forgotten, without their watches.
  [[nodiscard]] std::size_t learned_bytes() const { return learned_words_ * sizeof(Literal); }

  /// It needs at least two literals, and the first two must be the last to have become false.
  Handle add(std::span<const Literal> literals, std::uint32_t clause_glue) {
    const auto clause = static_cast<Handle>(arena_.size());
    arena_.insert(arena_.end(), {static_cast<std::uint32_t>(literals.size()), clause_glue, 2, 1});
    arena_.insert(arena_.end(), literals.begin(), literals.end());
    const Handle watched = literals.size() == 2 ? binary : clause;
    watches_[literals[0]].push_back({literals[1], watched});
    watches_[literals[1]].push_back({literals[0], watched});
    if (clause_glue != permanent) learned_words_ += header + literals.size();
    return clause;
  }

  void mark_used(Handle clause) { arena_[clause + used] = 1; }

  /// Visits the clauses that watch `falsified`. If it finds one false, it copies that to `conflict` and
  /// returns false.
  bool propagate(Literal falsified, Trail& trail, std::vector<Literal>& conflict, Ticks& work) {
    std::vector<Watch>& watches = watches_[falsified];
    if (watches.empty()) return true;
    work += 20 + 6 * std::ssize(watches);
    auto kept = watches.begin();
    for (auto next = kept; next != watches.end();) {
      const Watch watch = *kept++ = *next++;
      if (trail.is_true(watch.blocker)) continue;
      Literal other = watch.blocker;
      Reason reason(Reason::Kind::literal, falsified);
      if (watch.clause != binary) {
        Literal* const literals = &arena_[watch.clause + header];
        other = kept[-1].blocker = literals[0] ^ literals[1] ^ falsified;
        work += 25;
        if (trail.is_true(other)) continue;
        if (Literal* const spare = find_not_false(watch.clause, trail, work)) {
          if (trail.is_true(*spare)) {
            kept[-1].blocker = *spare;
            continue;
          }
          literals[0] = other;
          literals[1] = std::exchange(*spare, falsified);
          watches_[literals[1]].push_back(*--kept);
          continue;
        }
        reason = {Reason::Kind::clause, watch.clause};
      }
      if (trail.is_false(other)) {
        conflict = {falsified, other};
        if (watch.clause != binary) {
          conflict.assign(literals(watch.clause).begin(), literals(watch.clause).end());
          mark_used(watch.clause);
        }
        watches.erase(kept, next);
        return false;
      }
      trail.assign(other, reason);
    }
    watches.erase(kept, watches.end());
    return true;
  }

  /// Keeps the learned clauses of low glue and a third of the rest, in at most `max_bytes`. It also drops
  /// what the root has decided. The trail must be at the root, and fully propagated.
  void reduce(const Trail& trail, std::size_t max_bytes, Ticks& work) {
    const std::vector<std::uint32_t> old = std::exchange(arena_, {});
    std::vector<const std::uint32_t*> ranked;
    for (std::size_t at = 0; at < old.size(); at += header + old[at + size]) ranked.push_back(&old[at]);
    const auto is_valued = [](const std::uint32_t* clause) {
      return clause[glue] <= 2 || (clause[glue] <= 6 && clause[used] != 0);
    };
    std::ranges::stable_sort(ranked, {}, [&](const std::uint32_t* clause) {
      return std::tuple(!is_valued(clause), !is_valued(clause) && clause[used] == 0, clause[glue]);
    });
    const auto valued = static_cast<std::size_t>(std::ranges::count_if(ranked, is_valued));
    ranked.resize(valued + (ranked.size() - valued) / 3);

    for (std::vector<Watch>& watches : watches_) watches.clear();
    learned_words_ = 0;
    std::vector<Literal> open;
    for (const std::uint32_t* const clause : ranked) {
      const std::span all(clause + header, clause[size]);
      if (clause[glue] != permanent && learned_bytes() + all.size_bytes() > max_bytes) break;
      if (std::ranges::any_of(all, [&](Literal literal) { return trail.is_true(literal); })) continue;
      open.clear();
      std::ranges::copy_if(all, std::back_inserter(open),
                           [&](Literal one) { return trail.is_unassigned(one); });
      arena_[add(open, clause[glue]) + used] = 0;
    }
    work += static_cast<Ticks>(200 * ranked.size() + 4 * old.size() + 4 * watches_.size());
  }

 private:
  /// The words in front of a clause's literals.
  enum Field : std::uint32_t { size, glue, searched_to, used, header };

  /// In a watch, for a clause that has no literals but the watched one and the blocker.
  static constexpr Handle binary = ~Handle{0};

  struct Watch {
    Literal blocker;  ///< Another literal of the clause. While it is true, the clause need not be read.
    Handle clause;
  };

  /// Among the literals that are not watched. It resumes where it stopped before, which keeps long clauses
  /// from taking quadratic time (Gent, 2013).
  Literal* find_not_false(Handle clause, const Trail& trail, Ticks& work) {
    Literal* const literals = &arena_[clause + header];
    const std::uint32_t start = arena_[clause + searched_to];
    const std::uint32_t end = arena_[clause + size];
    std::uint32_t at = start;
    while (at < end && trail.is_false(literals[at])) ++at;
    work += 30 + 2 * (at - start);
    if (at == end) {
      for (at = 2; at < start && trail.is_false(literals[at]);) ++at;
      work += 2 * at;
      if (at == start) return nullptr;
    }
    arena_[clause + searched_to] = at;
    return literals + at;
  }

  std::vector<std::uint32_t> arena_;
  std::vector<std::vector<Watch>> watches_;  ///< By literal.
  std::size_t learned_words_ = 0;
};

}  // namespace dlx
