// A narrower layer, made from a wider one by leaving out the options that are not live and the covered items.
#pragma once

#include <span>
#include <vector>

#include "engines/bitsets/layer.hpp"
#include "util/bits.hpp"

namespace dlx {

/// Moves the bits of a set that lie under a mask next to each other. For example:
///
///     set   1 0 1 1 0 1 0 0
///     mask  1 1 0 1 0 0 0 1
///     out           1 0 1 0
template <class Cpu>
class Packer {
 public:
  void clear() {
    steps_.clear();
    sources_ = targets_ = 0;
  }

  /// Adds a set to those that are packed together. It follows them, and is padded to `width` words.
  void add(std::span<const Word> mask, std::size_t width) {
    const std::uint32_t end = targets_ + static_cast<std::uint32_t>(width);
    std::uint32_t filled = 0;
    for (Word rest : mask) {
      while (rest != 0) {
        Word part = rest;
        while (filled + std::popcount(part) > word_bits) part ^= std::bit_floor(part);
        steps_.push_back({part, filled == 0 ? 0 : ~Word{0}, sources_, targets_, filled});
        rest ^= part;
        filled += std::popcount(part);
        targets_ += filled / word_bits;
        filled %= word_bits;
      }
      ++sources_;
    }
    for (targets_ += filled != 0 ? 1 : 0; targets_ < end; ++targets_) {
      steps_.push_back({0, 0, 0, targets_, 0});
    }
  }

  void pack(const Word* sets, Word* out) const {
    Word packed = 0;
    for (const Step& step : steps_) {
      packed = (packed & step.keep) | Cpu::extract(sets[step.source], step.mask) << step.shift;
      out[step.target] = packed;
    }
  }

 private:
  /// Moves bits from one source word to one target word.
  struct Step {
    Word mask;
    Word keep;  ///< All ones, unless this is the target's first step.
    std::uint32_t source;
    std::uint32_t target;
    std::uint32_t shift;
  };

  std::vector<Step> steps_;
  std::uint32_t sources_ = 0;
  std::uint32_t targets_ = 0;
};

template <class Cpu>
class PackedLayer final : public Layer {
 public:
  /// The sets are those of a node of `parent`, which must not change while this layer is in use.
  void load(Layer& parent, std::span<const Word> live, std::span<const Word> open,
            std::span<const Word> chosen) {
    parent_ = &parent;
    origins_.resize(count_common(live, live.data()));
    options.resize(origins_.size());
    std::size_t count = 0;
    for_each_member(live, [&](std::uint32_t option) {
      origins_[count] = option;
      options[count++] = parent.options[option];
    });
    item_count = count_common(open, open.data());
    keep_binding_cardinalities(live, chosen);
    lay_out();

    packer_.clear();
    packer_.add(live, shape.width);
    pack_rows(open, parent.item_rows, item_rows);
    pack_rows(kept_cardinalities_, parent.cardinality_rows, cardinality_rows);
    packer_.add(open, shape.item_width);
    packer_.add(kept_cardinalities_, cardinality_width);
  }

 private:
  void keep_binding_cardinalities(std::span<const Word> live, std::span<const Word> chosen) {
    cardinalities.clear();
    kept_cardinalities_.assign(parent_->cardinality_width, 0);
    for (std::size_t index = 0; index < parent_->cardinalities.size(); ++index) {
      const Word* const row = &parent_->cardinality_rows[index * live.size()];
      const std::uint32_t taken = count_common(chosen, row);
      const auto [need, room, item] = parent_->cardinalities[index];
      if (taken >= need && taken + count_common(live, row) <= room) continue;
      cardinalities.push_back({need - std::min(need, taken), room - taken, item});
      insert(kept_cardinalities_.data(), index);
    }
  }

  void pack_rows(std::span<const Word> kept, const std::vector<Word>& wide, std::vector<Word>& narrow) const {
    const std::size_t wide_width = parent_->shape.width;
    const std::size_t width = shape.width;
    Word* out = narrow.data();
    for_each_member(kept, [&](std::uint32_t row) {
      packer_.pack(&wide[row * wide_width], out);
      out += width;
    });
  }

  void find_effect(std::uint32_t option, Word* effect) override {
    packer_.pack(parent_->effect(origins_[option]), effect);
  }

  Layer* parent_ = nullptr;
  std::vector<std::uint32_t> origins_;  ///< The parent's number for each option.
  std::vector<Word> kept_cardinalities_;
  Packer<Cpu> packer_;  ///< Of rows while they are packed, then of whole effects.
};

}  // namespace dlx
