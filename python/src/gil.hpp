// Runs long work with the GIL released, while Ctrl-C still stops it.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <stop_token>
#include <thread>

#include "module.hpp"

namespace dlx::python {

using Seconds = std::chrono::duration<double>;

/// The arguments `threads` and `timeout`.
struct CallOptions {
  CallOptions(std::optional<int> wanted_threads, std::optional<double> seconds)
      : threads(wanted_threads.value_or(0)), timeout(seconds) {}

  /// The timeout for a first try on the calling thread. Such a try saves starting a thread, and is too short
  /// to delay Ctrl-C.
  [[nodiscard]] Seconds brief_timeout() const {
    constexpr Seconds brief(0.001);
    return std::min(timeout.value_or(brief), brief);
  }

  int threads;  ///< 0 means every core.
  std::optional<Seconds> timeout;
};

/// Releases the GIL for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // At exit, Python unwinds any daemon thread that asks for the GIL. Unwinding out of a destructor would
      // abort the process, so the thread sleeps until the process ends.
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// Runs Python's signal handlers, and throws what they raise.
inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Calls `ends_within(interval)` without the GIL until it returns true, and checks for signals in between.
inline void wait_until(const std::function<bool(Seconds)>& ends_within) {
  for (;; check_signals()) {
    const WithoutGil released;
    if (ends_within(Seconds(0.05))) return;
  }
}

/// Python handles signals only on its main thread, so `work` gets a thread of its own. It must not touch a
/// Python object. If a handler raises, `work` is asked to stop, and the exception is thrown once it has
/// ended.
template <class Work>
auto run_interruptibly(const Work& work) {
  std::packaged_task<decltype(work(std::stop_token()))(std::stop_token)> task(std::cref(work));
  auto done = task.get_future();
  const std::jthread worker(std::move(task));
  wait_until([&](Seconds interval) { return done.wait_for(interval) == std::future_status::ready; });
  return done.get();
}

}  // namespace dlx::python
