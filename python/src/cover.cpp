// Exact cover. Items, options and colours are numbers here; python/dlx/_problem.py assigns those numbers.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <dlx/batch/cover.hpp>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "gil.hpp"
#include "ops/problem.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/output.hpp"
#include "pipeline/io/paths.hpp"

namespace dlx::python {
namespace {

using batch::ops::UserProblem;
using Bounds = std::pair<std::uint32_t, std::uint32_t>;

/// `items` has nothing for a secondary item. `colours` is empty, or has one for each of `uses`. At most one
/// kind of costs is given, and `names` may be empty.
UserProblem build_problem(const std::vector<std::optional<Bounds>>& items, const std::vector<Item>& uses,
                          const std::vector<std::optional<Colour>>& colours,
                          const std::vector<std::size_t>& option_ends, const std::vector<Cost>& costs,
                          std::vector<std::string> decimal_costs, std::vector<std::string> names) {
  ProblemBuilder builder;
  names.resize(items.size());
  for (std::size_t item = 0; item < items.size(); ++item) {
    const std::optional<Bounds>& bounds = items[item];
    bounds ? builder.add_primary(names[item], {bounds->first, bounds->second})
           : builder.add_secondary(names[item]);
  }
  std::vector<Use> option;
  for (std::size_t number = 0, use = 0; number < option_ends.size(); ++number) {
    for (option.clear(); use < option_ends[number]; ++use) {
      option.emplace_back(uses.at(use), colours.empty() ? no_colour : colours.at(use).value_or(no_colour));
    }
    builder.add_option(std::span<const Use>(option), costs.empty() ? 0 : costs.at(number));
  }
  return {builder.build(), std::move(decimal_costs)};
}

UserProblem build_tiling(std::string name, std::string text, std::string board, std::string pieces,
                         std::vector<std::string> leave, bool repeat, bool flip, bool gaps) {
  return with_value_errors([&] {
    return UserProblem({std::move(name), std::move(text), std::move(board), std::move(pieces),
                        std::move(leave), repeat, flip, gaps});
  });
}

/// For each option, its piece's name and its cells.
py::list placements(const UserProblem& user_problem) {
  const tiling::Tiling& tiling = *user_problem.tiling();
  py::list all;
  for (Option option = 0; option < user_problem.option_count(); ++option) {
    py::list cells;
    for (const auto [row, column, layer] : tiling.cells(option)) {
      const py::tuple flat = py::make_tuple(row, column);
      cells.append(tiling.is_solid() ? py::tuple(py::make_tuple(layer, row, column)) : flat);
    }
    all.append(py::make_tuple(decoded(tiling.piece(option).name), cells));
  }
  return all;
}

py::bytes read_problem_text(const std::string& path) {
  return with_value_errors([&] {
    return run_interruptibly(
        [&](const std::stop_token& stop) { return batch::Input(path, stop).read_all(); });
  });
}

/// `was_accepted` is for a pickled text, which must load even if its format looks doubtful to this release.
UserProblem parse_problem(const std::string& name, std::string text,
                          const std::optional<std::string>& form_name, std::size_t secondary,
                          bool was_accepted) {
  using namespace batch::ops;
  const ProblemFileFormat form = form_name ? value_named(*form_name, problem_formats, "form")
                                           : default_problem_format(batch::format_extension(name));
  if (secondary > 0 && form != ProblemFileFormat::matrix) raise_value_error("secondary needs form='matrix'");
  return with_value_errors([&] {
    const WithoutGil released;
    return UserProblem(name, std::move(text), {form, secondary, form_name || was_accepted},
                       {.matrix = "form='matrix'", .orlib = "form='orlib'", .mps = "form='mps'"});
  });
}

/// What a call may set, beside its threads and its timeout.
struct SearchSettings {
  std::uint64_t mebibytes = SolverOptions().memo_bytes >> 20;
  bool up_to_symmetry = false;
  std::optional<std::uint64_t> seed{};
};

batch::ParallelSolver make_solver(const UserProblem& user_problem, const Limits& limits, int threads,
                                  SearchSettings settings) {
  const SolverOptions options{
      .timeout = limits.timeout, .stop = limits.stop, .memo_bytes = settings.mebibytes << 20};
  return user_problem.solver(
      {.solver = options, .threads = threads, .up_to_symmetry = settings.up_to_symmetry}, settings.seed);
}

/// Returns `call(solver)`. It tries a small problem briefly on the calling thread first, since starting a
/// thread could take longer.
template <class Call>
auto search(const UserProblem& user_problem, const CallOptions& call_options, Call call,
            SearchSettings settings = {}) {
  constexpr std::size_t max_options_for_brief_try = 256;
  if (user_problem.problem().option_count() <= max_options_for_brief_try) {
    try {
      const WithoutGil released;
      return call(make_solver(user_problem, {call_options.brief_timeout()}, 1, settings));
    } catch (const Interrupted&) {  // It is worth a thread after all.
    }
  }
  return run_interruptibly([&](const std::stop_token& stop) {
    return call(make_solver(user_problem, {call_options.timeout, stop}, call_options.threads, settings));
  });
}

std::string count_covers(const UserProblem& user_problem, std::optional<std::uint64_t> limit,
                         bool up_to_symmetry, std::optional<int> threads, std::optional<double> timeout,
                         std::uint64_t mebibytes) try {
  constexpr std::uint64_t most_visited = 100'000'000;
  const auto count = [&](auto solver) -> Count {
    if (!limit || *limit > most_visited) {
      return limit ? std::min<Count>(solver.count(), *limit) : solver.count();
    }
    return solver.for_each([left = *limit](SolutionView) mutable { return --left > 0; });
  };
  return search(user_problem, {threads, timeout}, count, {mebibytes, up_to_symmetry}).to_string();
} catch (const Interrupted& interrupted) {
  const std::string message =
      interrupted.what() + ("; " + batch::ops::describe_progress(interrupted.progress(), up_to_symmetry));
  PyErr_SetString(PyExc_TimeoutError,
                  (message + ". Try a longer timeout, or more memory for its tables").c_str());
  throw py::error_already_set();
}

std::vector<std::string> usage_of_options(const UserProblem& user_problem, std::optional<double> timeout,
                                          std::uint64_t mebibytes) {
  const Usage usage =
      search(user_problem, {1, timeout}, [](auto solver) { return solver.usage(); }, {mebibytes});
  std::vector<std::string> counts(user_problem.option_count());
  for (std::size_t option = 0; option < counts.size(); ++option) {
    counts[option] = usage.of_option[option].to_string();
  }
  return counts;
}

std::array<double, 4> estimate_search(const UserProblem& user_problem, std::size_t probes,
                                      std::optional<double> timeout) {
  const auto [nodes, solutions] = run_interruptibly([&](const std::stop_token& stop) {
    return Solver(user_problem.problem(), {.timeout = std::optional<Seconds>(timeout), .stop = stop})
        .estimate(probes, user_problem.part());
  });
  return {nodes.mean, nodes.error, solutions.mean, solutions.error};
}

/// None, or each item's name or else its number, and whether they are minimal.
py::object conflicting_items(const UserProblem& user_problem, std::optional<double> timeout) {
  const Problem problem = user_problem.stated().first;
  const std::optional<Conflict> conflict = run_interruptibly([&](const std::stop_token& stop) {
    return find_conflict(problem, user_problem.part(), {std::optional<Seconds>(timeout), stop});
  });
  if (!conflict) return py::none();
  py::list items;
  for (const Item item : conflict->items) {
    problem.name(item).empty() ? items.append(item) : items.append(decoded(problem.name(item)));
  }
  return py::make_tuple(items, conflict->is_minimal);
}

std::optional<Solution> first_cover(const UserProblem& user_problem, std::optional<std::uint64_t> seed,
                                    std::optional<double> timeout) {
  auto found = search(user_problem, {1, timeout}, [](auto solver) { return solver.first(); }, {.seed = seed});
  if (found) found->resize(user_problem.without_added(*found).size());
  return found;
}

/// Makes Python lists of option numbers. Making millions takes longer than the search that found them, so
/// this too checks for signals and the timeout, which counts from its construction.
class ListMaker {
 public:
  explicit ListMaker(std::optional<double> timeout) : timeout_(timeout) {}

  py::list list_of(SolutionView solution) {
    check_signals();
    if (timeout_ && Clock::now() - started_ >= *timeout_) throw Interrupted(Interrupted::Cause::timeout);
    py::list options(solution.size());
    for (std::size_t place = 0; place < solution.size(); ++place) options[place] = number(solution[place]);
    return options;
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// The lists share their int objects, which would otherwise take four times the memory of the lists.
  const py::object& number(Option option) {
    if (option >= numbers_.size()) numbers_.resize(std::size_t{option} + 1);
    if (!numbers_[option]) numbers_[option] = py::int_(option);
    return numbers_[option];
  }

  std::optional<Seconds> timeout_;
  Clock::time_point started_ = Clock::now();
  std::vector<py::object> numbers_;
};

/// Returns the solutions, and None. If time ran out, they are the best so far, and a bound takes the place of
/// None.
py::tuple cheapest_covers(const UserProblem& unpriced, std::size_t how_many, bool maximize,
                          std::optional<int> threads, std::optional<double> timeout) {
  const UserProblem user_problem = with_value_errors([&] { return unpriced.priced(maximize); });
  const auto list_of = [&](const std::vector<PricedSolution>& found, ListMaker maker) {
    py::list priced;
    for (const auto& [cost, options] : found) {
      priced.append(
          py::make_tuple(user_problem.objective(cost), maker.list_of(user_problem.without_added(options))));
    }
    return priced;
  };
  const ListMaker timed(timeout);
  try {
    const auto found =
        search(user_problem, {threads, timeout}, [&](auto solver) { return solver.cheapest(how_many); });
    return py::make_tuple(list_of(found, timed), py::none());
  } catch (const Interrupted& interrupted) {
    const std::vector<PricedSolution> best = interrupted.best();
    const Count bound = best.empty() ? interrupted.bound() : std::min(interrupted.bound(), best.front().cost);
    return py::make_tuple(list_of(best, ListMaker({})), user_problem.objective(bound));
  }
}

py::list sample_covers(const UserProblem& user_problem, std::size_t how_many, std::uint64_t seed,
                       std::optional<double> timeout, std::uint64_t mebibytes) {
  ListMaker maker(timeout);
  auto drawn = search(user_problem, {1, timeout}, [&](auto solver) { return solver.sample(how_many, seed); },
                      {mebibytes});
  py::list samples;
  for (Solution& solution : drawn) {
    samples.append(maker.list_of(user_problem.without_added(std::exchange(solution, {}))));
  }
  return samples;
}

/// Turns the search's callback into an iterator, by running the search on its own thread. The thread never
/// gets further ahead than the number of solutions taken so far, so taking the first starts no search for a
/// second.
class SolutionIterator {
 public:
  /// A forked child has the thread's state but not the thread, and would wait for it for ever.
  struct DeleteUnlessForked {
    void operator()(SolutionIterator* iterator) const {
      if (getpid() == iterator->process_) delete iterator;
    }
  };

  SolutionIterator(UserProblem user_problem, bool up_to_symmetry, std::optional<double> timeout)
      : problem_(std::move(user_problem)),
        searcher_([this, up_to_symmetry, timeout](const std::stop_token& stop) {
          list(up_to_symmetry, {std::optional<Seconds>(timeout), stop});
        }) {}

  /// Returns the next few solutions, or none at the end.
  std::vector<Solution> take() {
    if (getpid() != process_) {
      throw std::runtime_error(
          "this iterator belongs to the parent process; call solutions() again after a fork");
    }
    std::vector<Solution> taken;
    wait_until([&](Seconds interval) {
      std::unique_lock lock(mutex_);
      capacity_ = std::max<std::size_t>(capacity_, 1);
      changed_.notify_all();
      if (!changed_.wait_for(lock, interval, [&] { return ended_ || !found_.empty(); })) return false;
      if (found_.empty() && failure_) std::rethrow_exception(failure_);
      taken.swap(found_);
      taken_count_ += taken.size();
      capacity_ = taken_count_ == 1 ? 0 : std::min(taken_count_, max_capacity);
      changed_.notify_all();
      return true;
    });
    for (Solution& solution : taken) solution.resize(problem_.without_added(solution).size());
    return taken;
  }

 private:
  static constexpr std::size_t max_capacity = 1024;

  void list(bool up_to_symmetry, const Limits& limits) {
    const auto offer = [&](SolutionView solution) {
      std::unique_lock lock(mutex_);
      found_.emplace_back(solution.begin(), solution.end());
      changed_.notify_all();
      return changed_.wait(lock, limits.stop, [&] { return found_.size() < capacity_; });
    };
    std::exception_ptr thrown;
    try {
      up_to_symmetry ? make_solver(problem_, limits, 1, {.up_to_symmetry = true}).for_each(offer)
                     : Solver(problem_.problem(), {.timeout = limits.timeout, .stop = limits.stop})
                           .for_each(offer, problem_.part());
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    failure_ = thrown;
    ended_ = true;
    changed_.notify_all();
  }

  UserProblem problem_;
  pid_t process_ = getpid();
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Solution> found_;
  std::size_t capacity_ = 0;  ///< The search pauses once `found_` holds this many.
  std::size_t taken_count_ = 0;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::jthread
      searcher_;  ///< Last, so that it starts after the rest is made, and ends before it is destroyed.
};

}  // namespace

void bind_cover(py::module_& module) {
  py::class_<UserProblem>(module, "Problem")
      .def("option_count", &UserProblem::option_count)
      .def("item_count", &UserProblem::item_count)
      .def("count", count_covers)
      .def("usage", usage_of_options)
      .def("first", first_cover)
      .def("cheapest", cheapest_covers)
      .def("sample", sample_covers)
      .def("estimate", estimate_search)
      .def("conflict", conflicting_items)
      .def("given",
           [](const UserProblem& self, Solution forced, Solution excluded) {
             return self.given({std::move(forced), std::move(excluded)});
           })
      .def("write",
           [](const UserProblem& self, const std::string& path) {
             batch::write_whole_output(path, with_value_errors([&] { return self.dlx_text(); }));
           })
      .def("lines", [](const UserProblem& self) { return decoded(self.lines()); })
      .def("lines_are_names", &UserProblem::lines_are_names)
      .def("warnings", [](const UserProblem& self) { return decoded(self.warnings()); })
      .def("placements", placements)
      .def("letters",
           [](const UserProblem& self, const Solution& solution) { return self.tiling()->letters(solution); })
      .def("svg", [](const UserProblem& self, const std::vector<Solution>& solutions) {
        return decoded(self.tiling()->svg(solutions));
      });
  py::class_<SolutionIterator, std::unique_ptr<SolutionIterator, SolutionIterator::DeleteUnlessForked>>(
      module, "SolutionIterator")
      .def(py::init<const UserProblem&, bool, std::optional<double>>())
      .def("take", &SolutionIterator::take);
  module.def("build_tiling", build_tiling);
  module.def("build_problem", build_problem);
  module.def("read_problem_text", read_problem_text);
  module.def("parse_problem", parse_problem);
}

}  // namespace dlx::python
