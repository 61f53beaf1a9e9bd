#include "gil.hpp"

#include <unistd.h>

#include <algorithm>
#include <future>
#include <thread>

namespace dlx::python {

CallOptions::CallOptions(std::optional<int> wanted_threads, std::optional<double> seconds)
    : threads(wanted_threads.value_or(0)), timeout(seconds) {}

Seconds CallOptions::brief_timeout() const {
  constexpr Seconds brief(0.001);
  return std::min(timeout.value_or(brief), brief);
}

WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // At exit, Python unwinds any daemon thread that asks for the GIL. Unwinding out of a destructor would
    // abort the process, so the thread sleeps until the process ends.
    for (;;) pause();
  }
}

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void wait_until(const std::function<bool(Seconds)>& ends_within) {
  for (;; check_signals()) {
    const WithoutGil released;
    if (ends_within(Seconds(0.05))) return;
  }
}

void run_interruptibly(const std::function<void(const std::stop_token&)>& work) {
  std::packaged_task<void(std::stop_token)> task(work);
  std::future<void> done = task.get_future();
  const std::jthread worker(std::move(task));
  wait_until([&](Seconds interval) { return done.wait_for(interval) == std::future_status::ready; });
  done.get();
}

}  // namespace dlx::python
