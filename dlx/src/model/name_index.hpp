// Finds the number of a name. It is a flat table, since a large std::unordered_map misses the cache at every
// step.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace dlx {

/// Open addressing, at most half full. The caller keeps the names.
class NameIndex {
 public:
  /// `name_of(number)` gives the name that was added with a number.
  template <class NameOf>
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name, NameOf name_of) const {
    const std::uint32_t hash = hash_of(name);
    for (std::size_t place = wrap(hash); slots_[place].hash != 0; place = wrap(place + 1)) {
      if (slots_[place].hash == hash && name_of(slots_[place].number) == name) return slots_[place].number;
    }
    return std::nullopt;
  }

  /// The name must be new.
  void add(std::string_view name, std::uint32_t number) {
    if (2 * ++size_ > slots_.size()) {
      for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (slot.hash != 0) put(slot);
      }
    }
    put({hash_of(name), number});
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;  ///< 0 in an empty slot.
    std::uint32_t number = 0;
  };

  static std::uint32_t hash_of(std::string_view name) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(name)) | 1U << 31;
  }

  [[nodiscard]] std::size_t wrap(std::size_t place) const { return place & (slots_.size() - 1); }

  void put(Slot slot) {
    std::size_t place = wrap(slot.hash);
    while (slots_[place].hash != 0) place = wrap(place + 1);
    slots_[place] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(2);
  std::size_t size_ = 0;
};

}  // namespace dlx
