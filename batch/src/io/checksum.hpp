// The length and CRC-32 by which gzip and zip know their content.
#pragma once

#include <isa-l/crc.h>

#include <cstdint>
#include <string_view>

namespace dlx::batch {

struct Checksum {
  std::uint64_t size = 0;
  std::uint32_t crc = 0;

  void add(std::string_view bytes) {
    size += bytes.size();
    crc = crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  }
};

}  // namespace dlx::batch
