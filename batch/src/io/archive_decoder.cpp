// Reads zstd, xz, bzip2 and zip.
#include <exception>
#include <stdexcept>
#include <vector>

#include "io/codecs.hpp"
#include "io/libarchive.hpp"

namespace dlx::batch {
namespace {

constexpr std::size_t zip_end_size = 22;

class ArchiveDecoder final : public Decoder {
 public:
  ArchiveDecoder(File& file, bool is_zip) : file_(file), is_zip_(is_zip) {
    if (is_zip) {
      ARCHIVE(read_support_format_zip_streamable)(handle_.get());
    } else {
      ARCHIVE(read_support_filter_zstd)(handle_.get());
      ARCHIVE(read_support_filter_xz)(handle_.get());
      ARCHIVE(read_support_filter_bzip2)(handle_.get());
      ARCHIVE(read_support_format_raw)(handle_.get());
      ARCHIVE(read_support_format_empty)(handle_.get());
    }
    check(ARCHIVE(read_open)(handle_.get(), this, nullptr, supply, nullptr));
    if (!is_zip && ARCHIVE(filter_count)(handle_.get()) < 2) {
      fail("the compressed data is cut off or corrupt");
    }
    ended_ = !next_file();
  }

  std::size_t read(std::span<char> bytes) override {
    if (ended_) return 0;
    const auto count = static_cast<std::size_t>(check(read_data_(handle_.get(), bytes.data(), bytes.size())));
    ended_ = count == 0;
    if (ended_ && is_zip_) check_rest_of_zip();
    return count;
  }

  /// libarchive does not say what it holds back, so a read may have to wait.
  [[nodiscard]] bool has_more() const override { return true; }

 private:
  static la_ssize_t supply(archive* /*handle*/, void* context, const void** bytes) {
    auto& self = *static_cast<ArchiveDecoder*>(context);
    try {
      *bytes = self.input_.data();
      return static_cast<la_ssize_t>(self.read_file());
    } catch (...) {
      self.read_error_ = std::current_exception();  // It must not unwind through C.
      return ARCHIVE_FATAL;
    }
  }

  std::size_t read_file() {
    const std::size_t count = file_.read(input_);
    if (is_zip_) {
      constexpr std::size_t longest_end_record = zip_end_size + 65535;  // With its comment.
      tail_.erase(0, tail_.size() - std::min(tail_.size(), longest_end_record));
      tail_.append(input_.data(), count);
    }
    return count;
  }

  /// Reading a stream, libarchive stops before the directory at the end, and would miss a cut there.
  void check_rest_of_zip() {
    if (next_file()) fail("the zip archive holds more than one file: unpack it first");
    while (read_file() > 0) {
    }
    const std::size_t end_record = tail_.rfind("PK\x05\x06");
    if (end_record == std::string::npos || end_record + zip_end_size > tail_.size()) {
      fail("the zip archive is cut off");
    }
  }

  /// Passes over folders, and the shadow files that macOS adds.
  bool next_file() {
    for (archive_entry* entry = nullptr;;) {
      const int result = ARCHIVE(read_next_header)(handle_.get(), &entry);
      if (result == ARCHIVE_EOF) return false;
      if (result != ARCHIVE_WARN) check(result);  // A warning is about the spelling of the name.
      const char* path = ARCHIVE(entry_pathname)(entry);
      const std::string_view name = path != nullptr ? path : "";
      for (const std::string_view part : {"[Content_Types].xml", "_rels/", "docProps/", "xl/", "mimetype"}) {
        if (name.starts_with(part)) fail("this is a spreadsheet or document (xlsx, ods): save it as CSV");
      }
      if (!name.ends_with('/') && !name.starts_with("__MACOSX/") && !name.ends_with(".DS_Store")) return true;
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw std::runtime_error(file_.name() + ": " + cause);
  }

  la_ssize_t check(la_ssize_t result) const {
    if (read_error_) std::rethrow_exception(read_error_);
    if (result < 0) fail("the compressed data is cut off or corrupt (" + last_error(handle_) + ")");
    return result;
  }

  File& file_;
  bool is_zip_;
  bool ended_ = false;
  std::vector<char> input_ = std::vector<char>(65536);
  std::string tail_;  ///< The last bytes of a zip archive.
  std::exception_ptr read_error_;
  decltype(&archive_read_data) read_data_ = ARCHIVE(read_data);
  Archive handle_{ARCHIVE(read_new)(), ARCHIVE(read_free)};
};

}  // namespace

std::unique_ptr<Decoder> decode_stream(File& file) { return std::make_unique<ArchiveDecoder>(file, false); }
std::unique_ptr<Decoder> decode_zip(File& file) { return std::make_unique<ArchiveDecoder>(file, true); }

}  // namespace dlx::batch
