#include "pipeline/io/output.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>

#include "pipeline/io/paths.hpp"

namespace dlx::batch {

Output::Output(const std::string& path, int threads) : name_(path == "-" ? "standard output" : path) {
  open(path);
  encoder_ = encoder_for({path, threads, [this](std::string_view bytes) { write_in_order(bytes); }});
}

void Output::open(const std::string& path) {
  const Destination destination = destination_of(path);
  if (destination.is_file) {
    file_.emplace(destination.path, name_);
    return;
  }
  // A copy of a descriptor shares its position with whoever else writes there.
  stream_ = Descriptor(destination.descriptor ? fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0)
                                              : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (stream_.number() < 0) throw file_error(name_);
  stream_.enlarge_pipe_buffer();
}

bool Output::is_terminal() const { return !file_ && isatty(stream_.number()) != 0; }

PendingWrite Output::begin_write(std::string_view bytes) {
  if (file_ && !encoder_) return {bytes, std::exchange(size_, size_ + bytes.size())};
  encoder_ ? encoder_->write(bytes) : write_in_order(bytes);
  return {};
}

void Output::finish_write(const PendingWrite& pending) {
  if (encoder_) return encoder_->compress_pending();
  for (std::size_t done = 0; file_ && done < pending.bytes.size();) {
    const std::string_view rest = pending.bytes.substr(done);
    const int file = file_->descriptor().number();
    const auto offset = static_cast<off_t>(pending.offset + done);
    const ssize_t count = retry_on_eintr([&] { return pwrite(file, rest.data(), rest.size(), offset); });
    if (count < 0) throw file_error(name_);
    done += static_cast<std::size_t>(count);
  }
}

void Output::write_in_order(std::string_view bytes) {
  const int file = (file_ ? file_->descriptor() : stream_).number();
  while (!bytes.empty()) {
    const ssize_t count = retry_on_eintr([&] { return ::write(file, bytes.data(), bytes.size()); });
    if (count < 0 && errno != EAGAIN) throw file_error(name_);
    pollfd request{file, POLLOUT, 0};
    if (count < 0) poll(&request, 1, -1);  // The parent left the descriptor non-blocking.
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

void Output::commit() {
  if (encoder_) encoder_->finish();
  if (file_) file_->commit();
  if (!stream_.close()) throw file_error(name_);
}

}  // namespace dlx::batch
