#include "io/scatter.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstring>

namespace dlx::batch {

/// A long stretch of a file, which is lengthened to hold it. Mapping and unmapping hold up every thread of
/// the process, so pieces share one.
class Mapping {
 public:
  /// From the page of `begin`, and at least up to `end`. Nothing may be written from `begin` on yet.
  Mapping(const Descriptor& file, std::uint64_t begin, std::uint64_t end)
      : begin_(begin - begin % page_size()), end_(std::max(end, begin_ + usual_size)) {
    rlimit largest_file{};
    getrlimit(RLIMIT_FSIZE, &largest_file);
    if (end_ > largest_file.rlim_cur || ftruncate(file.number(), static_cast<off_t>(end_)) != 0) return;
    bytes_ = mmap(nullptr, end_ - begin_, PROT_READ | PROT_WRITE, MAP_SHARED, file.number(),
                  static_cast<off_t>(begin_));
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    if (bytes_ != MAP_FAILED) munmap(bytes_, end_ - begin_);
  }

  [[nodiscard]] std::uint64_t end() const { return end_; }

  /// Returns false if the piece must go by `pwrite`, which can say what is wrong.
  [[nodiscard]] bool copy(const Piece& piece) const {
    if (bytes_ == MAP_FAILED) return false;
    const std::size_t lead = piece.offset % page_size();
    char* pages = static_cast<char*>(bytes_) + (piece.offset - begin_ - lead);
    if (!populate(pages, lead + piece.bytes.size())) return false;
    std::memcpy(pages + lead, piece.bytes.data(), piece.bytes.size());
    madvise(pages, lead + piece.bytes.size(), MADV_DONTNEED);  // The file keeps them; the process need not.
    return true;
  }

 private:
  static constexpr std::uint64_t usual_size = 64 << 20;

  static std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

  /// On a full disk this fails, where touching the pages would raise SIGBUS.
  static bool populate([[maybe_unused]] char* pages, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    return madvise(pages, size, MADV_POPULATE_WRITE) == 0;
#else
    return false;
#endif
  }

  std::uint64_t begin_;
  std::uint64_t end_;
  void* bytes_ = MAP_FAILED;
};

Piece Scatter::place(std::string_view bytes) {
  const std::uint64_t offset = std::exchange(size_, size_ + bytes.size());
  if (crowded_ && (!mapping_ || mapping_->end() < size_)) {
    mapping_ = std::make_shared<Mapping>(file_, offset, size_);
  }
  return {bytes, offset, mapping_};
}

void Scatter::write(const Piece& piece) {
  if (piece.bytes.empty()) return;
  if (queue_ >= longest_queue_) {
    crowded_ = true;
    if (piece.mapping && piece.mapping->copy(piece)) return;
  }
  write_in_turn(piece);
}

void Scatter::write_in_turn(const Piece& piece) {
  for (std::size_t done = 0; done < piece.bytes.size();) {
    const std::string_view rest = piece.bytes.substr(done);
    ++queue_;
    const ssize_t count = uninterrupted([&] {
      return pwrite(file_.number(), rest.data(), rest.size(), static_cast<off_t>(piece.offset + done));
    });
    --queue_;
    if (count < 0) throw file_error(name_);
    done += static_cast<std::size_t>(count);
  }
}

void Scatter::finish() {
  if (!mapping_) return;
  mapping_.reset();
  if (ftruncate(file_.number(), static_cast<off_t>(size_)) != 0) throw file_error(name_);
}

}  // namespace dlx::batch
