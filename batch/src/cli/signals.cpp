#include "cli/signals.hpp"

#include <array>
#include <atomic>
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
std::atomic<bool> stops_on_signal = false;

extern "C" void end_by_signal(int signal) {
  remove_temporary_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Schedulers and `timeout` repeat their signal, which must not cut the saving short.
extern "C" void on_termination_signal(int signal) {
  if (!stops_on_signal) return end_by_signal(signal);
  int none = 0;
  received_signal.compare_exchange_strong(none, signal);
}

void handle_if_default(int signal, void (*handler)(int)) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) std::signal(signal, handler);
}

}  // namespace

void handle_signals() {
  for (const int signal : termination_signals) handle_if_default(signal, on_termination_signal);
  for (const int signal : {SIGABRT, SIGBUS}) handle_if_default(signal, end_by_signal);
  std::signal(SIGPIPE, end_by_signal);  // Even if it was ignored: `dlx solve | head` is no error.
  std::signal(SIGXFSZ, SIG_IGN);        // The write then fails, with a message.
}

std::stop_token stop_on_signal() {
  std::stop_source source;
  // Requesting a stop is not safe in a signal handler, so a thread watches for the handler's note.
  std::thread([source]() mutable {
    while (received_signal == 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    source.request_stop();
    std::this_thread::sleep_for(time_to_save);
    end_if_signalled();
  }).detach();
  stops_on_signal = true;
  return source.get_token();
}

void end_if_signalled() {
  if (received_signal != 0) end_by_signal(received_signal);
}

}  // namespace dlx::batch
