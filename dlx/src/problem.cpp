#include <algorithm>
#include <dlx/problem.hpp>
#include <numeric>
#include <stdexcept>
#include <string>

namespace dlx {

struct Problem::Data {
  std::vector<bool> primary;
  std::vector<Use> uses;
  std::vector<std::size_t> first_use{0};
  std::vector<Option> options;
  std::vector<std::size_t> first_option;
};

Problem::Problem(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

std::size_t Problem::item_count() const { return data_->primary.size(); }
std::size_t Problem::option_count() const { return data_->first_use.size() - 1; }
bool Problem::is_primary(Item item) const { return data_->primary[item]; }

std::span<const Option> Problem::options_of(Item item) const {
  const Option* options = data_->options.data();
  return {options + data_->first_option[item], options + data_->first_option[item + 1]};
}

std::span<const Use> Problem::uses(Option option) const {
  const Use* uses = data_->uses.data();
  return {uses + data_->first_use[option], uses + data_->first_use[option + 1]};
}

struct ProblemBuilder::State {
  Problem::Data data;
  std::vector<Item> sorted;
};

ProblemBuilder::ProblemBuilder(std::size_t primary, std::size_t secondary)
    : state_(std::make_unique<State>()) {
  state_->data.primary.resize(primary, true);
  state_->data.primary.resize(primary + secondary, false);
}

ProblemBuilder::ProblemBuilder(ProblemBuilder&&) noexcept = default;
ProblemBuilder& ProblemBuilder::operator=(ProblemBuilder&&) noexcept = default;
ProblemBuilder::~ProblemBuilder() = default;

Item ProblemBuilder::add_primary() {
  state_->data.primary.push_back(true);
  return static_cast<Item>(state_->data.primary.size() - 1);
}

Item ProblemBuilder::add_secondary() {
  state_->data.primary.push_back(false);
  return static_cast<Item>(state_->data.primary.size() - 1);
}

Option ProblemBuilder::add_option(std::span<const Use> uses) {
  auto& [data, sorted] = *state_;
  sorted.clear();
  for (const Use use : uses) sorted.push_back(use.item);
  std::sort(sorted.begin(), sorted.end());
  if (!sorted.empty() && sorted.back() >= data.primary.size()) {
    throw std::invalid_argument("unknown item " + std::to_string(sorted.back()));
  }
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
    throw std::invalid_argument("repeated item " + std::to_string(*twice));
  }
  data.uses.insert(data.uses.end(), uses.begin(), uses.end());
  data.first_use.push_back(data.uses.size());
  return static_cast<Option>(data.first_use.size() - 2);
}

Problem ProblemBuilder::build() const {
  const auto data = std::make_shared<Problem::Data>(state_->data);
  Problem problem(data);
  const auto for_each_use = [&](auto visit) {
    for (Option option = 0; option < problem.option_count(); ++option) {
      const auto uses = problem.uses(option);
      if (std::none_of(uses.begin(), uses.end(), [&](Use use) { return data->primary[use.item]; })) continue;
      for (const Use use : uses) visit(option, use.item);
    }
  };
  data->first_option.resize(problem.item_count() + 1);
  for_each_use([&](Option, Item item) { ++data->first_option[item + 1]; });
  std::partial_sum(data->first_option.begin(), data->first_option.end(), data->first_option.begin());
  data->options.resize(data->first_option.back());
  std::vector<std::size_t> next = data->first_option;
  for_each_use([&](Option option, Item item) { data->options[next[item]++] = option; });
  return problem;
}

}  // namespace dlx
