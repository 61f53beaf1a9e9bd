// Choices that Python gives as strings.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "names/choices.hpp"

namespace dlx::python {

/// Throws std::invalid_argument, which lists the names, for any other.
template <class Value, std::size_t count>
Value value_named(std::string_view wanted, const batch::Choice<Value> (&table)[count], const char* what) {
  std::string names;
  for (const auto& [name, value] : table) {
    if (name == wanted) return value;
    names.append(names.empty() ? "" : ", ").append(name);
  }
  throw std::invalid_argument(what + (" must be one of " + names) + ", not '" + std::string(wanted) + "'");
}

}  // namespace dlx::python
