#include "columns.hpp"

namespace dlx::python {

py::object finish(Column<Status>& statuses, const Batch& batch) {
  // In Python these are two names of one number: `ok` too says that there is exactly one solution.
  std::ranges::replace(statuses.values(), Status::ok, Status::unique);
  for (const std::size_t row : batch.malformed()) statuses[row] = Status::malformed;
  return statuses.result();
}

GridColumn::GridColumn(const Batch& batch) : batch_(batch) {
  if (const Digits* array = batch.array()) {
    array_.emplace(empty_array<Digit>(array->array().attr("shape")));
  } else {
    digits_.resize(batch.givens().size());
  }
}

py::object GridColumn::result(const Writer& string_of) {
  if (array_) return py::reinterpret_borrow<py::object>(array_->array());
  py::list strings(batch_.size());
  batch_.for_each_row([&](const Part& part, std::size_t row) {
    strings[row] = string_of(part, row, part.grid(digits(), row));
  });
  return batch_.unwrap(strings);
}

}  // namespace dlx::python
