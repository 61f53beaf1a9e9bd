// Orders variables by how often they took part in recent conflicts: VSIDS, after Moskewicz and others (2001).
#pragma once

#include <utility>
#include <vector>

#include "learning/formula.hpp"

namespace dlx {

/// A binary heap, with the most active variable on top. Old conflicts fade because each bump is a little
/// larger than those of the conflict before.
class Activities {
 public:
  explicit Activities(std::vector<float> initial)
      : activities_(std::move(initial)), places_(activities_.size(), absent) {
    for (Variable variable = 0; variable < activities_.size(); ++variable) insert(variable);
  }

  [[nodiscard]] Variable top() const { return heap_.front(); }

  void insert(Variable variable) {
    if (places_[variable] != absent) return;
    heap_.push_back(variable);
    sift_up(variable, heap_.size() - 1);
  }

  void pop() {
    places_[heap_.front()] = absent;
    const Variable last = heap_.back();
    heap_.pop_back();
    if (heap_.empty()) return;
    std::size_t place = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
      child += child + 1 < heap_.size() && of(heap_[child + 1]) > of(heap_[child]) ? 1 : 0;
      if (of(heap_[child]) <= of(last)) break;
      put(heap_[child], std::exchange(place, child));
    }
    put(last, place);
  }

  void bump(Variable variable) {
    activities_[variable] += increment_;
    if (places_[variable] != absent) sift_up(variable, places_[variable]);
  }

  /// All activities lose this fraction of their weight.
  void decay(float rate) {
    constexpr float largest = 0x1p100;
    if ((increment_ /= 1 - rate) < largest) return;
    for (float& activity : activities_) activity = activity < 1 ? 0 : activity / largest;
    increment_ /= largest;
  }

 private:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  [[nodiscard]] float of(Variable variable) const { return activities_[variable]; }

  void put(Variable variable, std::size_t place) {
    heap_[place] = variable;
    places_[variable] = static_cast<std::uint32_t>(place);
  }

  void sift_up(Variable variable, std::size_t place) {
    for (; place > 0 && of(heap_[(place - 1) / 2]) < of(variable); place = (place - 1) / 2) {
      put(heap_[(place - 1) / 2], place);
    }
    put(variable, place);
  }

  std::vector<float> activities_;
  std::vector<Variable> heap_;
  std::vector<std::uint32_t> places_;
  float increment_ = 1;
};

}  // namespace dlx
