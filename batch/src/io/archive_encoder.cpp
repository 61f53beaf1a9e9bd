// Writes gzip, zstd, xz, bzip2 and zip.
#include <filesystem>
#include <stdexcept>

#include "io/codecs.hpp"
#include "io/libarchive.hpp"

namespace dlx::batch {
namespace {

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

std::unique_ptr<Encoder> encode_for_name(const std::string& path, int descriptor) {
  using Choice = std::pair<std::string_view, const char*>;
  for (const Choice& choice :
       {Choice{".gz", "gzip"}, {".zst", "zstd"}, {".xz", "xz"}, {".bz2", "bzip2"}, {".zip", nullptr}}) {
    if (path.ends_with(choice.first)) {
      return std::make_unique<ArchiveEncoder>(path, descriptor, choice.second);
    }
  }
  return nullptr;
}

}  // namespace dlx::batch
