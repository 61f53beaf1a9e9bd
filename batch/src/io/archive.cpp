// Compression through libarchive. It is loaded on first use: linking it, with the XML and Unicode libraries
// behind it, would double the time that the command takes to start.
#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>

#include <exception>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include "io/codecs.hpp"

namespace dlx::batch {
namespace {

void* find_function(const char* name) {
  static void* const library = dlopen(DLX_LIBARCHIVE, RTLD_LAZY);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr)
    throw std::runtime_error("this compression needs " DLX_LIBARCHIVE ", which is missing");
  return function;
}

#define ARCHIVE(name) reinterpret_cast<decltype(&archive_##name)>(find_function("archive_" #name))

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

std::string last_error(const Archive& handle) {
  const char* message = ARCHIVE(error_string)(handle.get());
  return message != nullptr ? message : "unknown error";
}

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
    if (!is_zip && ARCHIVE(filter_count)(handle_.get()) < 2)
      fail("the compressed data is cut off or corrupt");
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
    if (end_record == std::string::npos || end_record + zip_end_size > tail_.size())
      fail("the zip archive is cut off");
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

class ArchiveEncoder final : public Encoder {
 public:
  /// Without a filter, it writes a zip archive.
  ArchiveEncoder(const std::string& path, int descriptor, const char* filter) : path_(path) {
    check(ARCHIVE(write_set_format_by_name)(handle_.get(), filter != nullptr ? "raw" : "zip"));
    if (filter != nullptr) check(ARCHIVE(write_add_filter_by_name)(handle_.get(), filter));
    // The same results give the same bytes. Only gzip knows this option.
    ARCHIVE(write_set_filter_option)(handle_.get(), "gzip", "timestamp", nullptr);
    check(ARCHIVE(write_set_bytes_in_last_block)(handle_.get(), 1));
    check(ARCHIVE(write_open_fd)(handle_.get(), descriptor));

    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(ARCHIVE(entry_new)(),
                                                                         ARCHIVE(entry_free));
    ARCHIVE(entry_set_pathname)(entry.get(), std::filesystem::path(path).stem().c_str());
    ARCHIVE(entry_set_mode)(entry.get(), AE_IFREG | 0644);
    check(ARCHIVE(write_header)(handle_.get(), entry.get()));
  }

  void write(std::string_view bytes) override {
    check(ARCHIVE(write_data)(handle_.get(), bytes.data(), bytes.size()));
  }

  void finish() override { check(ARCHIVE(write_close)(handle_.get())); }

 private:
  void check(la_ssize_t result) const {
    if (result >= 0) return;
    const int code = ARCHIVE(errno)(handle_.get());
    if (code > 0) throw std::system_error(code, std::generic_category(), path_);
    throw std::runtime_error(path_ + ": " + last_error(handle_));
  }

  std::string path_;
  Archive handle_{ARCHIVE(write_new)(), ARCHIVE(write_free)};
};

}  // namespace

std::unique_ptr<Decoder> decode_stream(File& file) { return std::make_unique<ArchiveDecoder>(file, false); }
std::unique_ptr<Decoder> decode_zip(File& file) { return std::make_unique<ArchiveDecoder>(file, true); }

std::unique_ptr<Encoder> encode_for_name(const std::string& path, int descriptor) {
  using Choice = std::pair<std::string_view, const char*>;
  for (const Choice& choice :
       {Choice{".gz", "gzip"}, {".zst", "zstd"}, {".xz", "xz"}, {".bz2", "bzip2"}, {".zip", nullptr}}) {
    if (path.ends_with(choice.first))
      return std::make_unique<ArchiveEncoder>(path, descriptor, choice.second);
  }
  return nullptr;
}

}  // namespace dlx::batch
