// libarchive, loaded on first use: linking it, with the XML and Unicode libraries behind it, would double
// the time that the command takes to start. `ARCHIVE(name)` is its function `archive_name`.
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace dlx::batch {

inline void* find_archive_function(const char* name) {
  static void* const library = dlopen(DLX_LIBARCHIVE, RTLD_LAZY);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) {
    throw std::runtime_error("this compression needs " DLX_LIBARCHIVE ", which is missing");
  }
  return function;
}

#define ARCHIVE(name) reinterpret_cast<decltype(&archive_##name)>(find_archive_function("archive_" #name))

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

inline std::string last_error(const Archive& handle) {
  const char* message = ARCHIVE(error_string)(handle.get());
  return message != nullptr ? message : "unknown error";
}

}  // namespace dlx::batch
