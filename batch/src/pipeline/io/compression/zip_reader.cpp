// Reads the one file of a zip archive from front to back, so that a pipe serves as well as a file.
// Names are only bytes here, whatever their encoding.
#include <algorithm>
#include <array>
#include <string>

#include "pipeline/io/compression/deflate.hpp"
#include "pipeline/io/compression/formats.hpp"
#include "pipeline/io/compression/stream.hpp"
#include "pipeline/io/compression/zip.hpp"

namespace dlx::batch {
namespace {

/// An entry that is not compressed.
class StoredStream final : public Stream {
 public:
  StoredStream(CompressedInput& source, std::optional<std::uint64_t> size) : Stream(source), size_(size) {}

 private:
  Step decode(std::span<char> out) override {
    const std::size_t ahead =
        size_ ? std::min<std::uint64_t>(*size_ - copied_, out.size()) : known_content_size();
    const std::size_t count = source().pending().copy(out.data(), std::min(ahead, out.size()));
    source().consume(count);
    copied_ += count;
    return {count, ahead == 0};
  }

  /// How many pending bytes are certainly content. An entry that was written to a pipe states no size, and
  /// ends at a descriptor that gives the size so far.
  std::size_t known_content_size() {
    const std::string_view ahead = source().peek(12);  // The signature, the CRC and the size.
    if (ahead.starts_with(zip::descriptor) && little_endian(ahead.substr(8)) == (copied_ & UINT32_MAX)) {
      return 0;
    }
    const std::string_view pending = source().pending();
    return std::min(pending.find(zip::descriptor, 1), pending.size() - zip::descriptor.size());
  }

  std::optional<std::uint64_t> size_;
  std::uint64_t copied_ = 0;
};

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

std::unique_ptr<Stream> open_entry(CompressedInput& source, const ZipEntry& entry) {
  if (entry.is_office_part()) {
    source.refuse("this is a spreadsheet or document (xlsx, ods): save it as CSV");
  }
  if (entry.has(zip::encrypted)) source.refuse("the zip archive has a password: unpack it first");
  std::optional<std::uint64_t> size = entry.content.size;
  if (entry.has(zip::has_descriptor) && size == 0U) size.reset();
  switch (entry.method) {
    case zip::stored: return std::make_unique<StoredStream>(source, size);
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

class ZipDecoder final : public Decoder {
 public:
  explicit ZipDecoder(File& file) : source_(file, "zip") {
    if (!find_file()) check_trailer();
  }

  std::size_t read(std::span<char> bytes) override {
    if (!stream_) return 0;
    const std::size_t count = read_entry(bytes);
    if (stream_) return count;
    if (find_file()) refuse_several();
    check_trailer();
    return count;
  }

  [[nodiscard]] std::string_view extension() const override { return ".zip"; }

  [[nodiscard]] bool has_more() const override {
    return !stream_ || stream_->holds_output() || !source_.pending().empty();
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
      for (std::array<char, 4096> unused{}; stream_;) read_entry(unused);
    }
    return false;
  }

  /// At its end, verifies the entry and closes it.
  std::size_t read_entry(std::span<char> bytes) {
    std::size_t count = 0;
    while (count == 0 && !stream_->ended()) count = stream_->advance(bytes);
    seen_.add({bytes.data(), count});
    if (!stream_->ended()) return count;
    stream_.reset();
    const Checksum stated =
        entry_.has(zip::has_descriptor) ? take_descriptor(source_, seen_.size) : entry_.content;
    if (stated.crc != seen_.crc || stated.size != seen_.size) source_.throw_corrupt("incorrect checksum");
    return count;
  }

  void check_trailer() {
    if (take_directory(source_) != entries_) source_.throw_corrupt("incorrect directory");
    while (source_.await(1) && source_.pending()[0] == '\0') source_.consume(1);
    if (source_.await(4) && source_.peek(4) == zip::entry) refuse_several();
    while (source_.await(1)) source_.consume(source_.pending().size());
  }

  [[noreturn]] void refuse_several() const {
    source_.refuse("the zip archive holds more than one file: unpack it first");
  }

  CompressedInput source_;
  std::size_t entries_ = 0;
  ZipEntry entry_;
  std::unique_ptr<Stream> stream_;  ///< Null between entries, and after the last.
  Checksum seen_;
};

}  // namespace

std::unique_ptr<Decoder> zip_decoder(File& file) { return std::make_unique<ZipDecoder>(file); }

}  // namespace dlx::batch
