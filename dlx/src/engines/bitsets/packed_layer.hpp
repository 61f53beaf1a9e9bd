// A layer made by squeezing the dead options and covered items out of a wider one.
#pragma once

#include "engines/bitsets/layer.hpp"
#include "engines/bitsets/packer.hpp"

namespace dlx {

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
    keep_binding_quotas(live, chosen);
    lay_out();

    packer_.clear();
    packer_.add(live, shape.width);
    pack_rows(open, parent.item_rows, item_rows);
    pack_rows(kept_quotas_, parent.quota_rows, quota_rows);
    packer_.add(open, shape.item_width);
    packer_.add(kept_quotas_, quota_width);
  }

 private:
  void keep_binding_quotas(std::span<const Word> live, std::span<const Word> chosen) {
    quotas.clear();
    kept_quotas_.assign(parent_->quota_width, 0);
    for (std::size_t index = 0; index < parent_->quotas.size(); ++index) {
      const Word* const row = &parent_->quota_rows[index * live.size()];
      const std::uint32_t taken = count_common(chosen, row);
      const auto [need, room, item] = parent_->quotas[index];
      if (taken >= need && taken + count_common(live, row) <= room) continue;
      quotas.push_back({need - std::min(need, taken), room - taken, item});
      insert(kept_quotas_.data(), index);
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
  std::vector<Word> kept_quotas_;
  Packer<Cpu> packer_;  ///< Of rows while they are packed, then of whole effects.
};

}  // namespace dlx
