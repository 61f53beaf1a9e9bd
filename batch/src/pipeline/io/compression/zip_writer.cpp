// A zip archive of one file, written from front to back. It has 64-bit records only where the sizes need
// them, which is what most readers expect.
#include <algorithm>
#include <filesystem>

#include "pipeline/io/compression/deflate.hpp"
#include "pipeline/io/compression/zip.hpp"
#include "text/json.hpp"

namespace dlx::batch {
namespace {

std::string u16(std::uint64_t number) { return little_endian_bytes(number, 2); }
std::string u32(std::uint64_t number) { return little_endian_bytes(number, 4); }
std::string u64(std::uint64_t number) { return little_endian_bytes(number, 8); }

/// A JSON string must be UTF-8 too, so its writer serves as the test.
bool is_utf8(std::string_view name) {
  sudoku::text::Buffer unused;
  return sudoku::text::write_json_string(name, unused);
}

class ZipFormat final : public DeflateFormat {
 public:
  explicit ZipFormat(std::string name) : name_(std::move(name)) {}

  std::string header() override {
    const std::string unknown_sizes(12, '\0');
    return std::string(zip::entry) + description(basic_version) + unknown_sizes + u16(name_.size()) + u16(0) +
           name_;
  }

  std::string trailer() override {
    const std::string sizes = descriptor();
    const std::uint64_t offset = header().size() + compressed_size() + sizes.size();
    const std::string directory = directory_entry();
    return std::string(last_block) + sizes + directory + end_records(offset, directory.size());
  }

 private:
  static constexpr int basic_version = 20;
  static constexpr int zip64_version = 45;
  static constexpr int made_on_unix = 3 << 8;

  [[nodiscard]] bool needs_zip64() const {
    return std::max(content().size, compressed_size()) >= zip::zip64_marker;
  }

  /// The date is the first that zip knows, so that the same results give the same bytes.
  [[nodiscard]] std::string description(int version) const {
    constexpr int first_of_january_1980 = 1 << 5 | 1;
    const int flags = zip::has_descriptor | (is_utf8(name_) ? zip::utf8_name : 0);
    return u16(version) + u16(flags) + u16(zip::deflate) + u16(0) + u16(first_of_january_1980);
  }

  [[nodiscard]] std::string descriptor() const {
    const auto size = needs_zip64() ? u64 : u32;
    return std::string(zip::descriptor) + u32(content().crc) + size(compressed_size()) + size(content().size);
  }

  [[nodiscard]] std::string directory_entry() const {
    constexpr std::uint32_t regular_file = 0100644;
    const int version = needs_zip64() ? zip64_version : basic_version;
    const std::string sizes = needs_zip64() ? u32(zip::zip64_marker) + u32(zip::zip64_marker)
                                            : u32(compressed_size()) + u32(content().size);
    const std::string fields =
        needs_zip64() ? u16(zip::zip64_field) + u16(16) + u64(content().size) + u64(compressed_size()) : "";
    const std::string no_comment_disk_or_type(6, '\0');
    return std::string(zip::directory_entry) + u16(made_on_unix | version) + description(version) +
           u32(content().crc) + sizes + u16(name_.size()) + u16(fields.size()) + no_comment_disk_or_type +
           u32(regular_file << 16) + u32(0) + name_ + fields;
  }

  /// The records that end an archive of one entry, whose directory has this offset and size.
  [[nodiscard]] std::string end_records(std::uint64_t offset, std::size_t size) const {
    std::string records;
    if (needs_zip64() || offset >= zip::zip64_marker) {
      const std::string rest = u16(made_on_unix | zip64_version) + u16(zip64_version) + u64(0) + u64(1) +
                               u64(1) + u64(size) + u64(offset);
      records = std::string(zip::zip64_end) + u64(rest.size()) + rest;
      records += std::string(zip::zip64_end_locator) + u32(0) + u64(offset + size) + u32(1);
    }
    return records + std::string(zip::end) + u32(0) + u16(1) + u16(1) + u32(size) +
           u32(std::min<std::uint64_t>(offset, zip::zip64_marker)) + u16(0);
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Encoder> zip_encoder(EncoderOptions options) {
  auto format = std::make_unique<ZipFormat>(std::filesystem::path(options.path).stem());
  return block_encoder(std::move(format), std::move(options));
}

}  // namespace dlx::batch
