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

/// JSON makes the same demand of its strings.
bool is_utf8(std::string_view name) {
  sudoku::text::Buffer unused;
  return sudoku::text::write_json_string(name, unused);
}

class ZipFormat final : public DeflateFormat {
 public:
  explicit ZipFormat(std::string name) : name_(std::move(name)) {}

  std::string header() override {
    const std::string unknown_sizes(12, '\0');
    return std::string(zip::entry) + description(narrow_version) + unknown_sizes + u16(name_.size()) +
           u16(0) + name_;
  }

  std::string trailer() override {
    const std::string sizes = descriptor();
    const std::uint64_t place = header().size() + packed_size() + sizes.size();
    const std::string directory = listing();
    return std::string(last_block) + sizes + directory + end_records(place, directory.size());
  }

 private:
  static constexpr int narrow_version = 20;
  static constexpr int wide_version = 45;
  static constexpr int made_on_unix = 3 << 8;

  [[nodiscard]] bool is_wide() const { return std::max(content().size, packed_size()) >= zip::too_wide; }

  /// The date is the first that zip knows, so that the same results give the same bytes.
  [[nodiscard]] std::string description(int version) const {
    constexpr int first_of_january_1980 = 1 << 5 | 1;
    const int flags = zip::has_descriptor | (is_utf8(name_) ? zip::utf8_name : 0);
    return u16(version) + u16(flags) + u16(zip::deflate) + u16(0) + u16(first_of_january_1980);
  }

  [[nodiscard]] std::string descriptor() const {
    const auto size = is_wide() ? u64 : u32;
    return std::string(zip::descriptor) + u32(content().crc) + size(packed_size()) + size(content().size);
  }

  [[nodiscard]] std::string listing() const {
    constexpr std::uint32_t regular_file = 0100644;
    const int version = is_wide() ? wide_version : narrow_version;
    const std::string sizes =
        is_wide() ? u32(zip::too_wide) + u32(zip::too_wide) : u32(packed_size()) + u32(content().size);
    const std::string fields =
        is_wide() ? u16(zip::wide_field) + u16(16) + u64(content().size) + u64(packed_size()) : "";
    const std::string no_comment_disk_or_type(6, '\0');
    return std::string(zip::listing) + u16(made_on_unix | version) + description(version) +
           u32(content().crc) + sizes + u16(name_.size()) + u16(fields.size()) + no_comment_disk_or_type +
           u32(regular_file << 16) + u32(0) + name_ + fields;
  }

  /// Of one entry on one disk, whose directory has this place and size.
  [[nodiscard]] std::string end_records(std::uint64_t place, std::size_t size) const {
    std::string records;
    if (is_wide() || place >= zip::too_wide) {
      const std::string rest = u16(made_on_unix | wide_version) + u16(wide_version) + u64(0) + u64(1) +
                               u64(1) + u64(size) + u64(place);
      records = std::string(zip::wide_end) + u64(rest.size()) + rest;
      records += std::string(zip::wide_end_locator) + u32(0) + u64(place + size) + u32(1);
    }
    return records + std::string(zip::end) + u32(0) + u16(1) + u16(1) + u32(size) +
           u32(std::min<std::uint64_t>(place, zip::too_wide)) + u16(0);
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Encoder> zip_encoder(EncoderOptions options) {
  auto format = std::make_unique<ZipFormat>(std::filesystem::path(options.path).stem());
  return block_encoder(std::move(format), std::move(options));
}

}  // namespace dlx::batch
