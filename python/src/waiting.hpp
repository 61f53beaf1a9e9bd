// How Python waits for the engines: without the GIL, and listening for Ctrl-C.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "module.hpp"

namespace dlx::python {

using Seconds = std::chrono::duration<double>;

/// What a caller allows a call.
struct Effort {
  Effort(std::optional<int> wanted_threads, std::optional<double> seconds);

  /// For a first try on the calling thread. It saves starting another, and cannot keep a signal waiting.
  [[nodiscard]] Seconds brief_timeout() const;

  int threads;  ///< 0 means every core.
  std::optional<Seconds> timeout;
};

/// Releases the GIL for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// Runs Python's signal handlers, and throws what they raise.
void check_signals();

/// Calls `ends_within` without the GIL until it returns true, and checks signals in between.
void wait_until(const std::function<bool(Seconds)>& ends_within);

/// Python handles signals only on its main thread, so `work` gets a thread of its own. It must not touch a
/// Python object. If a handler raises, `work` is asked to stop, and has ended before that exception leaves.
void run_interruptibly(const std::function<void(const std::stop_token&)>& work);

}  // namespace dlx::python
