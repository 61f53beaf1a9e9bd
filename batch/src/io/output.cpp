#include "io/output.hpp"

#include <poll.h>

#include <algorithm>

#include "io/paths.hpp"

namespace dlx::batch {

Output::Output(const std::string& path, int threads) : name_(path == "-" ? "standard output" : path) {
  open(path);
  encoder_ = encoder_for(path, threads, [this](std::string_view bytes) { write_in_order(bytes); });
  if (draft_ && !encoder_) scatter_.emplace(draft_->descriptor(), name_);
}

void Output::open(const std::string& path) {
  const Destination destination = destination_of(path);
  if (destination.is_file) {
    draft_.emplace(destination.path, name_);
    return;
  }
  // A copy of a descriptor shares its position with whoever else writes there.
  stream_ = Descriptor(destination.descriptor ? fcntl(*destination.descriptor, F_DUPFD_CLOEXEC, 0)
                                              : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (stream_.number() < 0) throw file_error(name_);
  stream_.widen_pipe();
}

bool Output::is_terminal() const { return !draft_ && isatty(stream_.number()) != 0; }

Piece Output::post(std::string_view bytes) {
  if (scatter_) return scatter_->place(bytes);
  encoder_ ? encoder_->write(bytes) : write_in_order(bytes);
  return {};
}

void Output::deliver(const Piece& piece) {
  if (scatter_) scatter_->write(piece);
  if (encoder_) encoder_->help();
}

void Output::write_in_order(std::string_view bytes) {
  const int file = (draft_ ? draft_->descriptor() : stream_).number();
  while (!bytes.empty()) {
    const ssize_t count = uninterrupted([&] { return ::write(file, bytes.data(), bytes.size()); });
    if (count < 0 && errno != EAGAIN) throw file_error(name_);
    pollfd request{file, POLLOUT, 0};
    if (count < 0) poll(&request, 1, -1);  // The parent left the descriptor non-blocking.
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

void Output::commit() {
  if (encoder_) encoder_->finish();
  if (scatter_) scatter_->finish();
  if (draft_) draft_->commit();
  if (!stream_.close()) throw file_error(name_);
}

}  // namespace dlx::batch
