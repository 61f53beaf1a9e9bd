// The statuses that jobs give to records. The command and the Python package both report these.
#pragma once

#include <array>
#include <cstdint>
#include <dlx/sudoku/solver.hpp>
#include <optional>
#include <string_view>

namespace dlx::batch::ops {

/// Python's arrays hold these numbers, so new statuses go after `wrong_prediction`.
enum class Status : std::uint8_t {
  // Those of sudoku::Status, in the same order.
  unique = 1,
  solved,
  multiple,
  unsolvable,
  invalid,
  timeout,

  malformed,
  typo,
  ambiguous,
  unrepairable,
  wrong_solution,
  wrong_prediction,
  ok,

  // What became of a record that is written back.
  fixed,
  unconfirmed,
  contradicted,
  kept,
  duplicate,
  shared,
  out_of_range,
  train,
  test,
  augmented,
  drawn,
  exported,
  read,
};

inline constexpr std::array<std::string_view, static_cast<std::size_t>(Status::read)> status_names{
    "unique",    "solved",       "multiple",    "unsolvable",   "invalid",        "timeout",
    "malformed", "typo",         "ambiguous",   "unrepairable", "wrong-solution", "wrong-prediction",
    "ok",        "fixed",        "unconfirmed", "contradicted", "kept",           "duplicate",
    "shared",    "out-of-range", "train",       "test",         "augmented",      "drawn",
    "exported",  "read"};

constexpr std::string_view to_string(Status status) {
  return status_names[static_cast<std::size_t>(status) - 1];
}

constexpr Status status_of(sudoku::Status outcome) {
  return static_cast<Status>(static_cast<int>(outcome) + 1);
}

/// A record with any other status gets a message, and makes the exit code 1. In Python it is not `ok`.
constexpr bool is_success(Status status) {
  using enum Status;
  return status <= solved || (status >= ok && status != unconfirmed && status != contradicted);
}

/// The same for `count`, to which any number of solutions is an answer.
constexpr bool is_counted(Status status) { return status < Status::timeout; }

/// The status with this name, if it is one of the failures from `multiple` to `wrong_prediction`.
constexpr std::optional<Status> failure_named(std::string_view name) {
  for (int code = static_cast<int>(Status::multiple); code < static_cast<int>(Status::ok); ++code) {
    if (to_string(static_cast<Status>(code)) == name) return static_cast<Status>(code);
  }
  return std::nullopt;
}

constexpr bool has_solution(sudoku::Status outcome) { return outcome <= sudoku::Status::multiple; }

}  // namespace dlx::batch::ops
