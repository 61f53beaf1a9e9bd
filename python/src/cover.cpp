// Exact cover. Items, options and colours are numbers here; python/dlx/_problem.py assigns those numbers.
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <dlx/batch/cover.hpp>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>

#include "gil.hpp"
#include "ops/problem.hpp"
#include "pipeline/io/input.hpp"
#include "pipeline/io/paths.hpp"

namespace dlx::python {
namespace {

using batch::ops::UserProblem;
using Bounds = std::pair<std::uint32_t, std::uint32_t>;

/// `items` has nothing for a secondary item. `colours` is empty, or has one for each of `uses`.
UserProblem build_problem(const std::vector<std::optional<Bounds>>& items, const std::vector<Item>& uses,
                          const std::vector<std::optional<Colour>>& colours,
                          const std::vector<std::size_t>& option_ends, const std::vector<Cost>& costs) {
  ProblemBuilder builder;
  for (const auto& bounds : items) {
    bounds ? builder.add_primary({}, {bounds->first, bounds->second}) : builder.add_secondary();
  }
  std::vector<Use> option;
  for (std::size_t number = 0, use = 0; number < option_ends.size(); ++number) {
    for (option.clear(); use < option_ends[number]; ++use) {
      option.emplace_back(uses.at(use), colours.empty() ? no_colour : colours.at(use).value_or(no_colour));
    }
    try {
      builder.add_option(std::span<const Use>(option), costs.empty() ? 0 : costs.at(number));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("option " + std::to_string(number) + ": " + error.what());
    }
  }
  return UserProblem(builder.build());
}

py::bytes read_problem_text(const std::string& path) {
  std::string text;
  with_value_errors([&] {
    run_interruptibly([&](const std::stop_token& stop) {
      batch::Input input(path, stop);
      text = input.read_all();
    });
  });
  return text;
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
struct CountOptions {
  std::uint64_t mebibytes = SolverOptions().memo_bytes >> 20;
  bool up_to_symmetry = false;
};

batch::ParallelSolver make_solver(const UserProblem& user_problem, const Limits& limits, int threads,
                                  CountOptions count) {
  const SolverOptions options{
      .timeout = limits.timeout, .stop = limits.stop, .memo_bytes = count.mebibytes << 20};
  return batch::ParallelSolver(
      count.up_to_symmetry ? user_problem.for_symmetry() : user_problem.problem(),
      {.solver = options, .threads = threads, .up_to_symmetry = count.up_to_symmetry});
}

/// Returns `call(solver)`. It tries a small problem briefly on the calling thread first, since starting a
/// thread could take longer.
template <class Call>
auto search(const UserProblem& user_problem, const CallOptions& call_options, Call call,
            CountOptions count = {}) {
  constexpr std::size_t max_options_for_brief_try = 256;
  if (user_problem.problem().option_count() <= max_options_for_brief_try) {
    try {
      const WithoutGil released;
      return call(make_solver(user_problem, {call_options.brief_timeout()}, 1, count));
    } catch (const Interrupted&) {  // It is worth a thread after all.
    }
  }
  std::invoke_result_t<Call, batch::ParallelSolver> result;
  run_interruptibly([&](const std::stop_token& stop) {
    result = call(make_solver(user_problem, {call_options.timeout, stop}, call_options.threads, count));
  });
  return result;
}

std::string count_covers(const UserProblem& user_problem, bool up_to_symmetry, std::optional<int> threads,
                         std::optional<double> timeout, std::uint64_t mebibytes) try {
  const auto count = [](auto solver) { return solver.count(); };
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

std::optional<Solution> first_cover(const UserProblem& user_problem, std::optional<double> timeout) {
  auto found = search(user_problem, {1, timeout}, [](auto solver) { return solver.first(); });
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

py::list cheapest_covers(const UserProblem& user_problem, std::size_t how_many, std::optional<int> threads,
                         std::optional<double> timeout) {
  with_value_errors([&] { user_problem.require_costs(); });
  ListMaker maker(timeout);
  const auto found =
      search(user_problem, {threads, timeout}, [&](auto solver) { return solver.cheapest(how_many); });
  py::list priced;
  for (const auto& [cost, options] : found) {
    priced.append(
        py::make_tuple(user_problem.objective(cost), maker.list_of(user_problem.without_added(options))));
  }
  return priced;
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
  /// `user_problem` must outlive it.
  SolutionIterator(const UserProblem& user_problem, bool up_to_symmetry) : user_problem_(user_problem) {
    const Problem problem = up_to_symmetry ? user_problem.for_symmetry() : user_problem.problem();
    shared_->searcher =
        std::jthread([shared = shared_.get(), problem, up_to_symmetry](const std::stop_token& stop) {
          shared->list(problem, up_to_symmetry, stop);
        });
  }

  /// A forked child has the thread's state but not the thread, and would wait for it for ever.
  ~SolutionIterator() {
    if (getpid() != process_) std::ignore = shared_.release();
  }

  /// Returns the next few solutions, or none at the end.
  std::vector<Solution> take() {
    if (getpid() != process_) {
      throw std::runtime_error(
          "this iterator belongs to the parent process; call solutions() again after a fork");
    }
    std::vector<Solution> taken;
    wait_until([&](Seconds interval) { return shared_->take(taken, interval); });
    for (Solution& solution : taken) solution.resize(user_problem_.without_added(solution).size());
    return taken;
  }

 private:
  struct Shared {
    static constexpr std::size_t max_capacity = 1024;

    void list(const Problem& problem, bool up_to_symmetry, const std::stop_token& stop) {
      const auto offer = [&](SolutionView solution) {
        std::unique_lock lock(mutex);
        found.emplace_back(solution.begin(), solution.end());
        changed.notify_all();
        return changed.wait(lock, stop, [&] { return found.size() < capacity; });
      };
      std::exception_ptr thrown;
      try {
        up_to_symmetry
            ? batch::ParallelSolver(problem, {.solver = {.stop = stop}, .threads = 1, .up_to_symmetry = true})
                  .for_each(offer)
            : Solver(problem, {.stop = stop}).for_each(offer);
      } catch (...) {
        thrown = std::current_exception();
      }
      const std::lock_guard lock(mutex);
      failure = thrown;
      ended = true;
      changed.notify_all();
    }

    bool take(std::vector<Solution>& taken, Seconds interval) {
      std::unique_lock lock(mutex);
      capacity = std::max<std::size_t>(capacity, 1);
      changed.notify_all();
      if (!changed.wait_for(lock, interval, [&] { return ended || !found.empty(); })) return false;
      if (found.empty() && failure) std::rethrow_exception(failure);
      taken.swap(found);
      taken_count += taken.size();
      capacity = taken_count == 1 ? 0 : std::min(taken_count, max_capacity);
      changed.notify_all();
      return true;
    }

    std::mutex mutex;
    std::condition_variable_any changed;
    std::vector<Solution> found;
    std::size_t capacity = 0;  ///< The search pauses once `found` holds this many.
    std::size_t taken_count = 0;
    bool ended = false;
    std::exception_ptr failure;
    std::jthread searcher;  ///< Last, so that it has ended before the rest is destroyed.
  };

  const UserProblem& user_problem_;
  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  pid_t process_ = getpid();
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
      .def("lines", [](const UserProblem& user_problem) { return decoded(user_problem.lines()); })
      .def("warnings", [](const UserProblem& user_problem) { return decoded(user_problem.warnings()); });
  py::class_<SolutionIterator>(module, "SolutionIterator")
      .def(py::init<const UserProblem&, bool>(), py::keep_alive<1, 2>())
      .def("take", &SolutionIterator::take);
  module.def("build_problem", build_problem);
  module.def("read_problem_text", read_problem_text);
  module.def("parse_problem", parse_problem);
}

}  // namespace dlx::python
