// Runs long work with the GIL released, while Ctrl-C still stops it.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "module.hpp"

namespace dlx::python {

using Seconds = std::chrono::duration<double>;

/// The arguments `threads` and `timeout`.
struct CallOptions {
  CallOptions(std::optional<int> wanted_threads, std::optional<double> seconds);

  /// The timeout for a first try on the calling thread. Such a try saves starting a thread, and is too short
  /// to delay Ctrl-C.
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

/// Calls `ends_within(interval)` without the GIL until it returns true, and checks for signals in between.
void wait_until(const std::function<bool(Seconds)>& ends_within);

/// Python handles signals only on its main thread, so `work` gets a thread of its own. It must not touch a
/// Python object. If a handler raises, `work` is asked to stop, and the exception is thrown once it has
/// ended.
void run_interruptibly(const std::function<void(const std::stop_token&)>& work);

}  // namespace dlx::python
