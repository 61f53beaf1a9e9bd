// Draws solutions uniformly. A sample goes to each part of a subproblem with a probability in proportion to
// that part's count, until it reaches one that has tables, or few enough solutions to list.
#include <algorithm>
#include <random>
#include <span>
#include <stdexcept>

#include "count/counter.hpp"

namespace dlx {

class Sampler {
 public:
  Sampler(Counter& counter, std::uint64_t seed)
      : counter_(counter), context_(counter.context_), random_(seed) {}

  std::vector<Solution> draw(const Subproblem& whole, std::size_t how_many) {
    take_memory(how_many, sizeof(Solution) + 2 * sizeof(Sample));
    if (fewest_options() > bytes_left_ / sizeof(Option) / how_many) refuse_size();
    std::vector<Sample>& all = pending_.emplace_back(Request{whole, std::nullopt, {}}).samples;
    all.reserve(how_many);
    samples_.reserve(how_many);
    while (all.size() < how_many) {  // Touching this much memory can take seconds, so it counts as work.
      all.push_back(static_cast<Sample>(all.size()));
      samples_.emplace_back();
      context_.spend(10);
    }
    while (!pending_.empty()) {
      const Request request = std::move(pending_.back());
      pending_.pop_back();
      if (!serve(request)) return {};
    }
    for (Solution& solution : samples_) {
      std::ranges::sort(solution);
      context_.spend(50 + 20 * std::ssize(solution));
    }
    return std::move(samples_);
  }

 private:
  using Sample = std::uint32_t;

  /// Each of `samples` is to be a random solution of `part`.
  struct Request {
    Subproblem part;
    std::optional<Count> searched;  ///< Its count, if that is known and tables did not help with it.
    std::vector<Sample> samples;
  };

  /// Returns false if there is no solution.
  bool serve(const Request& request) {
    if (request.searched && is_worth_listing(*request.searched, request)) return draw_from_list(request);
    if (counter_.has_components(request.part)) return draw_from_components(request);
    detail::Attempt attempt;
    if (!request.searched) {
      bool is_served = false;
      attempt = counter_.attempt_here(request.part, nullptr, [&](DynamicProgram& tables) {
        is_served = tables.count() != 0;
        if (is_served) draw_from_tables(tables, request);
      });
      if (is_served || attempt.count == 0) return is_served;
      if (attempt.count && is_worth_listing(*attempt.count, request)) return draw_from_list(request);
    }
    // A split may give only one part, but that part has more options decided, so this always makes progress.
    return hand_on(request, counter_.slices_of(request.part, std::move(attempt)));
  }

  /// Listing is quicker than dividing where a good share of the solutions are drawn, or there are few.
  [[nodiscard]] bool is_worth_listing(const Count& count, const Request& request) const {
    constexpr std::size_t most_listed = 1 << 16;
    return count <= std::min(64 * request.samples.size() + counter_.model_.usable.size(), most_listed);
  }

  bool hand_on(const Request& request, std::vector<Subproblem> parts) {
    const std::size_t first = pending_.size();
    std::vector<Count> running_totals;
    Count total;
    for (Subproblem& part : parts) {
      const std::uint64_t hits = context_.statistics.memo_hits;  // Only finished tables add to it.
      const Count count = counter_.count(part);
      running_totals.push_back(total += count);
      pending_.push_back({std::move(part), std::nullopt, {}});
      if (context_.statistics.memo_hits == hits) pending_.back().searched = count;
    }
    if (total == 0) return false;
    const std::string bound = total.to_string();
    for (const Sample sample : request.samples) {
      const auto part =
          std::ranges::upper_bound(running_totals, random_below(bound)) - running_totals.begin();
      pending_[first + static_cast<std::size_t>(part)].samples.push_back(sample);
    }
    std::erase_if(pending_, [](const Request& pending) { return pending.samples.empty(); });
    return true;
  }

  bool draw_from_list(const Request& request) {
    Table<Option> solutions;
    context_.report = [&] {
      for (const Option option : context_.position.chosen) solutions.add(option);
      solutions.end_row();
      return true;
    };
    counter_.search_(request.part);
    context_.report = nullptr;
    const std::string bound = std::to_string(solutions.size());
    for (const Sample sample : request.samples) {
      add(sample, solutions[random_below(bound).to_uint64().value_or(0)]);
    }
    return true;
  }

  void draw_from_tables(DynamicProgram& tables, const Request& request) {
    const Components& components = counter_.components();
    for (const Sample sample : request.samples) add(sample, components.chosen());
    tables.sample(request.samples.size(), random_, [&](std::size_t place, Option option) {
      add(request.samples[place], components.live().subspan(option, 1));
    });
  }

  bool draw_from_components(const Request& request) {
    if (!counter_.has_solutions_in_each_component()) return false;
    Components& components = counter_.components();
    for (const Sample sample : request.samples) add(sample, components.chosen());
    for (std::size_t component = 0; component < components.size(); ++component) {
      const std::span<const Option> options = components[component];
      const auto drawn = counter_.solve(components.make_problem(options), [&](Solver& solver) {
        return solver.sample(request.samples.size(), random_());
      });
      for (std::size_t place = 0; place < drawn.size(); ++place) {
        for (const Option option : drawn[place]) add(request.samples[place], options.subspan(option, 1));
      }
    }
    return true;
  }

  void add(Sample sample, std::span<const Option> options) {
    take_memory(options.size(), sizeof(Option));
    samples_[sample].insert(samples_[sample].end(), options.begin(), options.end());
    context_.spend(30 + std::ssize(options));
  }

  /// A lower bound on the size of a solution.
  [[nodiscard]] std::size_t fewest_options() const {
    const Model& model = counter_.model_;
    std::size_t needed = 0;
    std::size_t longest = 1;
    for (const Multiplicity bounds : model.bounds) needed += bounds.min;
    for (const Option option : model.usable) longest = std::max(longest, model.required_items[option].size());
    return needed / longest;
  }

  /// The samples are all held at once.
  void take_memory(std::size_t count, std::size_t bytes_each) {
    if (count > bytes_left_ / bytes_each) refuse_size();
    bytes_left_ -= count * bytes_each;
  }

  [[noreturn]] static void refuse_size() {
    throw std::length_error("the samples would take more than 2 GiB: draw fewer at a time, with other seeds");
  }

  /// Draws decimal digits until they make a number below `bound`, which at least half of all tries do. This
  /// is the same on every platform, which the standard's distributions are not.
  Count random_below(const std::string& bound) {
    std::string digits = bound;
    while (digits >= bound) {
      for (std::size_t place = 0; place < digits.size();) {
        digits[place] = static_cast<char>('0' + (random_() >> 60));
        if (digits[place] <= (place == 0 ? bound[0] : '9')) ++place;
      }
    }
    context_.spend(100 * std::ssize(bound));
    return Count::parse(digits).value_or(0);
  }

  Counter& counter_;
  SearchContext& context_;
  std::mt19937_64 random_;
  std::size_t bytes_left_ = std::size_t{2} << 30;
  std::vector<Solution> samples_;
  std::vector<Request> pending_;
};

std::vector<Solution> Counter::sample(const Subproblem& part, std::size_t how_many, std::uint64_t seed) {
  return how_many == 0 ? std::vector<Solution>() : Sampler(*this, seed).draw(part, how_many);
}

}  // namespace dlx
