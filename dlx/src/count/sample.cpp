#include "count/sampling.hpp"

#include <algorithm>
#include <random>
#include <span>
#include <stdexcept>

namespace dlx {
namespace {

/// The same on every platform, which the standard's distributions are not.
unsigned random_digit(std::mt19937_64& random, unsigned bound) {
  for (;;) {
    const auto digit = static_cast<unsigned>(random() >> 60);
    if (digit < bound) return digit;
  }
}

/// Draws decimal digits until they make a number below `bound`, which at least half of all tries do.
Count random_below(std::mt19937_64& random, const std::string& bound) {
  std::string digits = bound;
  while (digits >= bound) {
    for (std::size_t place = 0; place < digits.size(); ++place) {
      digits[place] = static_cast<char>('0' + random_digit(random, place == 0 ? bound[0] - '0' + 1 : 10));
    }
  }
  return Count::parse(digits).value_or(0);
}

/// The searches that sampling rests on.
class SampleSource {
 public:
  SampleSource(Solver& solver, Run& run) : solver_(solver), run_(run) {}

  [[nodiscard]] Count count(const Subproblem& part) const {
    Count solutions;
    on_account([&] { solutions = solver_.count(part); });
    return solutions;
  }

  /// Sorted, so that the search structure has no say in their order.
  [[nodiscard]] std::vector<Solution> list(const Subproblem& part) const {
    std::vector<Solution> solutions;
    const auto keep = [&](SolutionView solution) {
      solutions.emplace_back(solution.begin(), solution.end());
      return true;
    };
    on_account([&] { solver_.for_each(keep, part); });
    std::ranges::sort(solutions);
    return solutions;
  }

  /// If it gives only one part, that is nearer to being divided.
  [[nodiscard]] std::vector<Subproblem> divide(const Subproblem& part) const {
    std::vector<Subproblem> parts;
    on_account([&] { parts = solver_.split(2, part); });
    return parts;
  }

 private:
  void on_account(const std::function<void()>& call) const {
    solver_.set_limits(run_.limits_left());
    try {
      call();
    } catch (const Interrupted&) {
      run_.absorb(solver_.statistics());
      throw;
    }
    run_.absorb(solver_.statistics());
  }

  Solver& solver_;
  Run& run_;
};

struct Ticket {
  Count number;
  std::size_t sample;
};

/// The solutions of `part` have the numbers from `first` up to `end`, and `tickets` are those drawn among
/// them.
struct Range {
  Subproblem part;
  Count first;
  Count end;
  std::span<const Ticket> tickets;
};

/// Listing is quicker than dividing where a good share of the solutions are drawn.
bool is_worth_listing(const Range& range) {
  constexpr std::size_t most_listed = 1 << 16;
  return (Count(range.first) += std::min(64 * range.tickets.size(), most_listed)) >= range.end;
}

/// Keeps the draws within a size that a machine is likely to have, since they are all held at once.
class MemoryAllowance {
 public:
  /// Throws std::length_error if there is no room for them.
  void take(std::size_t count, std::size_t bytes_each) {
    if (bytes_each > 0 && count > left_ / bytes_each) {
      throw std::length_error(
          "the samples would take more than 2 GiB: draw fewer at a time, with other seeds");
    }
    left_ -= count * bytes_each;
  }

 private:
  std::size_t left_ = std::size_t{2} << 30;
};

/// In the order of their numbers.
std::vector<Ticket> draw_tickets(std::size_t how_many, const Count& total, std::uint64_t seed, Run& run) {
  constexpr Cycles per_digit = 100;
  constexpr Cycles per_comparison = 20;
  std::mt19937_64 random(seed);
  const std::string bound = total.to_string();
  std::vector<Ticket> tickets;
  tickets.reserve(how_many);
  while (tickets.size() < how_many) {
    run.spend(per_digit * std::ssize(bound));
    tickets.push_back({random_below(random, bound), tickets.size()});
  }
  std::ranges::sort(tickets, [&](const Ticket& a, const Ticket& b) {
    run.spend(per_comparison);
    return a.number < b.number;
  });
  return tickets;
}

/// Calls `visit(ticket, solution)` for each ticket of a range that has these solutions.
template <class Visit>
void match_tickets(const std::vector<Solution>& solutions, const Range& range, Run& run, Visit visit) {
  constexpr Cycles per_ticket = 100;
  auto solution = solutions.begin();
  Count number = range.first;
  for (const Ticket& ticket : range.tickets) {
    for (; number < ticket.number; number += 1) ++solution;
    run.spend(per_ticket + std::ssize(*solution));
    visit(ticket, *solution);
  }
}

void subdivide(const SampleSource& source, Range range, std::vector<Range>& pending) {
  std::vector<Subproblem> parts = source.divide(range.part);
  for (std::size_t i = 0; !range.tickets.empty(); ++i) {
    const Count end = i + 1 == parts.size() ? range.end : source.count(parts[i]) += range.first;
    const auto inside = static_cast<std::size_t>(
        std::ranges::lower_bound(range.tickets, end, {}, &Ticket::number) - range.tickets.begin());
    if (inside > 0) pending.push_back({std::move(parts[i]), range.first, end, range.tickets.first(inside)});
    range.first = end;
    range.tickets = range.tickets.subspan(inside);
  }
}

}  // namespace

std::vector<Solution> draw_samples(Solver& solver, const Subproblem& whole, std::size_t how_many,
                                   std::uint64_t seed, Run& run) {
  const SampleSource source(solver, run);
  const Count total = how_many == 0 ? 0 : source.count(whole);
  if (total == 0) return {};
  MemoryAllowance memory;
  const std::size_t large_number_bytes = total.to_uint64() ? 0 : total.to_string().size() / 2;
  memory.take(how_many, sizeof(Ticket) + large_number_bytes + sizeof(Solution));
  const std::vector<Ticket> tickets = draw_tickets(how_many, total, seed, run);

  std::vector<Solution> samples(how_many);
  std::vector<Range> pending{{whole, 0, total, tickets}};
  while (!pending.empty()) {
    const Range range = std::move(pending.back());
    pending.pop_back();
    if (!is_worth_listing(range)) {
      subdivide(source, range, pending);
      continue;
    }
    const std::vector<Solution> solutions = source.list(range.part);
    match_tickets(solutions, range, run,
                  [&](const Ticket&, const Solution& drawn) { memory.take(drawn.size(), sizeof(Option)); });
    match_tickets(solutions, range, run,
                  [&](const Ticket& ticket, const Solution& drawn) { samples[ticket.sample] = drawn; });
  }
  return samples;
}

}  // namespace dlx
