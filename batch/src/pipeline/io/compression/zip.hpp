// The constants of the zip format, from PKWARE's APPNOTE.TXT.
#pragma once

#include <cstdint>
#include <string_view>

namespace dlx::batch::zip {

// The signatures of the records, in the order of an archive.
inline constexpr std::string_view entry = "PK\x03\x04";
inline constexpr std::string_view descriptor = "PK\x07\x08";
inline constexpr std::string_view directory_entry = "PK\x01\x02";
inline constexpr std::string_view zip64_end = "PK\x06\x06";
inline constexpr std::string_view zip64_end_locator = "PK\x06\x07";
inline constexpr std::string_view end = "PK\x05\x06";

enum Flag : std::uint16_t { encrypted = 1, lzma_marks_end = 2, has_descriptor = 8, utf8_name = 0x800 };

enum Method : std::uint16_t { stored = 0, deflate = 8, bzip2 = 12, lzma = 14, zstd = 93, xz = 95 };

/// In place of a 32-bit number, this marker says that the extra field `zip64_field` has the 64-bit number.
inline constexpr std::uint32_t zip64_marker = UINT32_MAX;
inline constexpr std::uint16_t zip64_field = 1;

}  // namespace dlx::batch::zip
