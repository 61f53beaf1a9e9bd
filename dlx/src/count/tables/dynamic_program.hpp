// Computes the tables of a join tree, and reads the count, the options' usage or samples from them.
#pragma once

#include <dlx/count.hpp>
#include <functional>
#include <memory>
#include <random>
#include <vector>

#include "count/tables/join_tree.hpp"

namespace dlx {

/// Receives one option of one of the samples, which are numbered from 0.
using AddToSample = std::function<void(std::size_t sample, Option option)>;

class DynamicProgram {
 public:
  enum class Status { running, finished, out_of_memory };

  virtual ~DynamicProgram() = default;

  /// Goes on for about this much work.
  virtual Status advance(Ticks work) = 0;

  /// The work that is left, if the tree's predictions stay as accurate as the latest were.
  [[nodiscard]] virtual double work_left() const = 0;

  // These need a finished program. Only one call of `usage` or `sample` is allowed.
  [[nodiscard]] virtual Count count() const = 0;
  [[nodiscard]] virtual std::uint64_t merged_states() const = 0;
  [[nodiscard]] virtual std::vector<Count> usage() = 0;
  virtual void sample(std::size_t how_many, std::mt19937_64& random, const AddToSample& add) = 0;
};

/// Returns nothing if a state would have too many bits. The model, the items and the context must outlive the
/// program. If it `will_go_back`, it keeps tables that it would otherwise have to compute again.
std::unique_ptr<DynamicProgram> make_dynamic_program(const Model& model, std::span<const ItemSummary> items,
                                                     JoinTree tree, std::size_t max_bytes, bool will_go_back,
                                                     SearchContext& context);

}  // namespace dlx
