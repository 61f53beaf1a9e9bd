#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "pipeline/io/output.hpp"

namespace dlx::batch {
namespace {

/// The signals by which a person, a scheduler or a resource limit asks a program to end.
constexpr std::array termination_signals{SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                         SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

constexpr std::chrono::seconds time_to_save{10};

std::atomic<int> received_signal = 0;

/// Requesting a stop is not safe in a signal handler, so the handler wakes a thread through this pipe.
/// It is -1 until `stop_on_signal` is called.
std::atomic<int> signal_pipe = -1;

extern "C" void end_by_signal(int signal) {
  remove_temporary_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Schedulers and `timeout` repeat their signal, which must not cut the saving short.
extern "C" void on_termination_signal(int signal) {
  if (signal_pipe < 0) return end_by_signal(signal);
  const int error = errno;
  int none = 0;
  if (received_signal.compare_exchange_strong(none, signal) && write(signal_pipe, "", 1) != 1) {
    end_by_signal(signal);
  }
  errno = error;
}

void handle_if_default(int signal, void (*handler)(int)) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) std::signal(signal, handler);
}

std::stop_token watch_for_signal() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw file_error("cannot watch for signals");
  std::stop_source source;
  std::thread([source, from = ends[0]]() mutable {
    char byte = 0;
    retry_on_eintr([&] { return read(from, &byte, 1); });
    source.request_stop();
    std::this_thread::sleep_for(time_to_save);
    end_if_signalled();
  }).detach();
  signal_pipe = ends[1];
  return source.get_token();
}

}  // namespace

void handle_signals() {
  for (const int signal : termination_signals) handle_if_default(signal, on_termination_signal);
  for (const int signal : {SIGABRT, SIGBUS}) handle_if_default(signal, end_by_signal);
  std::signal(SIGPIPE, end_by_signal);  // Even if it was ignored: `dlx solve | head` is no error.
  std::signal(SIGXFSZ, SIG_IGN);        // The write then fails, with a message.
}

std::stop_token stop_on_signal() {
  static const std::stop_token token = watch_for_signal();
  return token;
}

void end_if_signalled() {
  if (received_signal != 0) end_by_signal(received_signal);
}

}  // namespace dlx::batch
