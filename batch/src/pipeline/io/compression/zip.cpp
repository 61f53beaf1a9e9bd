// Reads and writes a zip archive of one file, from front to back, so that a pipe serves as well as a file.
// Names are only bytes here, whatever their encoding.
#include <algorithm>
#include <array>
#include <filesystem>
#include <string>

#include "pipeline/io/compression/blocks.hpp"
#include "text/json.hpp"

namespace dlx::batch {
namespace {

/// The constants of the format, from PKWARE's APPNOTE.TXT.
namespace zip {

// The signatures of the records, in the order of an archive.
constexpr std::string_view entry = "PK\x03\x04";
constexpr std::string_view descriptor = "PK\x07\x08";
constexpr std::string_view directory_entry = "PK\x01\x02";
constexpr std::string_view zip64_end = "PK\x06\x06";
constexpr std::string_view zip64_end_locator = "PK\x06\x07";
constexpr std::string_view end = "PK\x05\x06";

enum Flag : std::uint16_t { encrypted = 1, lzma_marks_end = 2, has_descriptor = 8, utf8_name = 0x800 };

enum Method : std::uint16_t { stored = 0, deflate = 8, bzip2 = 12, lzma = 14, zstd = 93, xz = 95 };

/// In place of a 32-bit number, this marker says that the extra field `zip64_field` has the 64-bit number.
constexpr std::uint32_t zip64_marker = UINT32_MAX;
constexpr std::uint16_t zip64_field = 1;

constexpr int basic_version = 20;
constexpr int zip64_version = 45;
constexpr int made_on_unix = 3 << 8;

}  // namespace zip

/// How many pending bytes are certainly content. An entry that was written to a pipe states no size, and
/// ends at a descriptor that gives the size so far.
std::size_t known_content_size(CompressedInput& source, std::uint64_t copied) {
  const std::string_view ahead = source.peek(12);  // The signature, the CRC and the size.
  if (ahead.starts_with(zip::descriptor) && little_endian(ahead.substr(8)) == (copied & UINT32_MAX)) return 0;
  const std::string_view pending = source.pending();
  return std::min(pending.find(zip::descriptor, 1), pending.size() - zip::descriptor.size());
}

/// An entry that is not compressed.
Stream open_stored(CompressedInput& source, std::optional<std::uint64_t> size) {
  return [&source, size, copied = std::uint64_t{0}](std::span<char> out) mutable -> Decoded {
    const std::uint64_t ahead = size ? *size - copied : known_content_size(source, copied);
    const std::size_t count = source.pending().copy(out.data(), std::min<std::uint64_t>(ahead, out.size()));
    source.consume(count);
    copied += count;
    return {count, ahead == 0};
  };
}

struct ZipEntry {
  std::uint64_t flags = 0;
  std::uint64_t method = 0;
  Checksum content;  ///< With a descriptor, this need not be filled in.
  std::string name;

  [[nodiscard]] bool has(zip::Flag flag) const { return (flags & flag) != 0; }

  /// A folder, or one of the metadata files that macOS adds.
  [[nodiscard]] bool is_metadata() const {
    return name.ends_with('/') || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store");
  }

  /// A part of an OpenDocument or Office file. A user's own file may have a name that begins alike.
  [[nodiscard]] bool is_office_part() const {
    const bool in_office_folder = name.starts_with("xl/") || name.starts_with("docProps/");
    return name == "mimetype" || name == "[Content_Types].xml" || name.ends_with(".rels") ||
           (in_office_folder && name.ends_with(".xml"));
  }
};

/// Each of the extra fields is an id, a length and that many bytes.
std::optional<std::uint64_t> zip64_size_in(std::string_view fields) {
  while (fields.size() >= 4) {
    const std::string_view data = fields.substr(4, little_endian(fields.substr(2, 2)));
    if (little_endian(fields.substr(0, 2)) == zip::zip64_field) return little_endian(data.substr(0, 8));
    fields.remove_prefix(4 + data.size());
  }
  return std::nullopt;
}

ZipEntry take_entry_header(CompressedInput& source) {
  ZipEntry entry;
  source.take(6);  // The signature and the version.
  entry.flags = source.take_number(2);
  entry.method = source.take_number(2);
  source.take(4);  // The time.
  entry.content.crc = static_cast<std::uint32_t>(source.take_number(4));
  source.take(4);  // The compressed size.
  entry.content.size = source.take_number(4);
  const std::size_t name_size = source.take_number(2);
  const std::size_t fields_size = source.take_number(2);
  entry.name = source.take(name_size);
  std::replace(entry.name.begin(), entry.name.end(), '\\', '/');
  const std::string_view fields = source.take(fields_size);
  if (entry.content.size == zip::zip64_marker) entry.content.size = zip64_size_in(fields).value_or(0);
  return entry;
}

Stream open_entry(CompressedInput& source, const ZipEntry& entry) {
  if (entry.is_office_part()) {
    source.refuse("this is a spreadsheet or document (xlsx, ods): save it as CSV");
  }
  if (entry.has(zip::encrypted)) source.refuse("the zip archive has a password: unpack it first");
  std::optional<std::uint64_t> size = entry.content.size;
  if (entry.has(zip::has_descriptor) && size == 0U) size.reset();
  switch (entry.method) {
    case zip::stored: return open_stored(source, size);
    case zip::deflate: return open_deflate(source);
    case zip::bzip2: return open_bzip2(source);
    case zip::lzma: return open_lzma(source, entry.has(zip::lzma_marks_end) ? std::nullopt : size);
    case zip::zstd: return open_zstd(source);
    case zip::xz: return open_xz(source);
    default:
      source.refuse("the zip archive uses compression method " + std::to_string(entry.method) +
                    ", which dlx cannot read: unpack it first");
  }
}

/// A descriptor's signature is optional, and nothing but the bytes says whether its sizes have 32 bits or 64.
Checksum take_descriptor(CompressedInput& source, std::uint64_t true_size) {
  if (source.peek(4) == zip::descriptor) source.take(4);
  const auto crc = static_cast<std::uint32_t>(source.take_number(4));
  const std::string_view ahead = source.peek(10);
  const bool has_32_bit_sizes = little_endian(ahead.substr(4, 4)) == true_size && ahead.ends_with("PK");
  const std::size_t width = has_32_bit_sizes ? 4 : 8;
  source.take(width);  // The compressed size.
  return {source.take_number(width), crc};
}

/// Returns how many entries the directory lists.
std::size_t take_directory(CompressedInput& source) {
  std::size_t listed = 0;
  for (; source.peek(4) == zip::directory_entry; ++listed) {
    source.take(28);
    const std::string lengths(source.take(18));  // Of the name, the extra fields and the comment, then more.
    for (const int at : {0, 2, 4}) source.take(little_endian(lengths.substr(at, 2)));
  }
  if (source.peek(4) == zip::zip64_end) source.take(little_endian(source.take(12).substr(4, 2)));
  if (source.peek(4) == zip::zip64_end_locator) source.take(20);
  if (source.take(4) != zip::end) source.throw_corrupt("incorrect directory");
  source.take(little_endian(source.take(18).substr(16)));  // The comment.
  return listed;
}

/// The stream of an archive's one file. Its last call reads and checks the rest of the archive.
class ZipStream {
 public:
  explicit ZipStream(CompressedInput& source) : source_(source) {}

  Decoded operator()(std::span<char> out) {
    const std::size_t written = stream_ || find_file() ? read_entry(out) : 0;
    if (!stream_) check_rest();
    return {written, !stream_};
  }

 private:
  /// Opens the next entry that is not metadata. Returns false if there is none.
  bool find_file() {
    while (source_.peek(4) == zip::entry) {
      ++entries_;
      entry_ = take_entry_header(source_);
      stream_ = open_entry(source_, entry_);
      seen_ = {};
      if (!entry_.is_metadata()) return true;
      for (std::array<char, 4096> unused{}; stream_; source_.peek(1)) read_entry(unused);
    }
    return false;
  }

  /// At its end, verifies the entry and closes it.
  std::size_t read_entry(std::span<char> out) {
    const auto [written, ends_stream] = stream_(out);
    seen_.add({out.data(), written});
    if (!ends_stream) return written;
    stream_ = nullptr;
    const Checksum stated =
        entry_.has(zip::has_descriptor) ? take_descriptor(source_, seen_.size) : entry_.content;
    if (stated.crc != seen_.crc || stated.size != seen_.size) source_.throw_corrupt("incorrect checksum");
    return written;
  }

  void check_rest() {
    constexpr std::string_view several_files = "the zip archive holds more than one file: unpack it first";
    if (find_file()) source_.refuse(several_files);
    if (take_directory(source_) != entries_) source_.throw_corrupt("incorrect directory");
    source_.skip_padding();
    if (source_.await(4) && source_.peek(4) == zip::entry) source_.refuse(several_files);
    while (source_.await(1)) source_.consume(source_.pending().size());
  }

  CompressedInput& source_;
  std::size_t entries_ = 0;
  ZipEntry entry_;
  Stream stream_;  ///< Null between entries.
  Checksum seen_;
};

std::string u16(std::uint64_t number) { return little_endian_bytes(number, 2); }
std::string u32(std::uint64_t number) { return little_endian_bytes(number, 4); }
std::string u64(std::uint64_t number) { return little_endian_bytes(number, 8); }

/// A JSON string must be UTF-8 too, so its writer serves as the test.
bool is_utf8(std::string_view name) {
  sudoku::text::Buffer unused;
  return sudoku::text::write_json_string(name, unused);
}

/// The date is the first that zip knows, so that the same results give the same bytes.
std::string entry_description(const std::string& name, int version) {
  constexpr int first_of_january_1980 = 1 << 5 | 1;
  const int flags = zip::has_descriptor | (is_utf8(name) ? zip::utf8_name : 0);
  return u16(version) + u16(flags) + u16(zip::deflate) + u16(0) + u16(first_of_january_1980);
}

std::string entry_header(const std::string& name) {
  const std::string unknown_sizes(12, '\0');
  return std::string(zip::entry) + entry_description(name, zip::basic_version) + unknown_sizes +
         u16(name.size()) + u16(0) + name;
}

/// The records that end an archive of one entry, whose directory has this offset and size.
std::string end_records(std::uint64_t offset, std::size_t size, bool is_large) {
  std::string records;
  if (is_large || offset >= zip::zip64_marker) {
    const std::string rest = u16(zip::made_on_unix | zip::zip64_version) + u16(zip::zip64_version) + u64(0) +
                             u64(1) + u64(1) + u64(size) + u64(offset);
    records = std::string(zip::zip64_end) + u64(rest.size()) + rest;
    records += std::string(zip::zip64_end_locator) + u32(0) + u64(offset + size) + u32(1);
  }
  return records + std::string(zip::end) + u32(0) + u16(1) + u16(1) + u32(size) +
         u32(std::min<std::uint64_t>(offset, zip::zip64_marker)) + u16(0);
}

/// Writes 64-bit records only where the sizes need them, which is what most readers expect.
std::string zip_trailer(const std::string& name, const Checksum& content, std::uint64_t compressed_size) {
  const bool is_large = std::max(content.size, compressed_size) >= zip::zip64_marker;
  const auto number = is_large ? u64 : u32;
  const std::string sizes = number(compressed_size) + number(content.size);
  const std::string descriptor = std::string(zip::descriptor) + u32(content.crc) + sizes;

  constexpr std::uint32_t regular_file = 0100644;
  const int version = is_large ? zip::zip64_version : zip::basic_version;
  const std::string listed_sizes = is_large ? u32(zip::zip64_marker) + u32(zip::zip64_marker) : sizes;
  const std::string fields =
      is_large ? u16(zip::zip64_field) + u16(16) + u64(content.size) + u64(compressed_size) : "";
  const std::string no_comment_disk_or_type(6, '\0');
  const std::string directory = std::string(zip::directory_entry) + u16(zip::made_on_unix | version) +
                                entry_description(name, version) + u32(content.crc) + listed_sizes +
                                u16(name.size()) + u16(fields.size()) + no_comment_disk_or_type +
                                u32(regular_file << 16) + u32(0) + name + fields;

  const std::uint64_t offset = entry_header(name).size() + compressed_size + descriptor.size();
  return descriptor + directory + end_records(offset, directory.size(), is_large);
}

}  // namespace

Stream open_zip(CompressedInput& source) { return ZipStream(source); }

std::unique_ptr<Encoder> zip_encoder(const EncoderOptions& options) {
  const std::string name = std::filesystem::path(options.path).stem();
  return deflate_encoder(options, entry_header(name), std::bind_front(zip_trailer, name));
}

}  // namespace dlx::batch
