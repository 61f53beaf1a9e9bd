// The forms of an exact-cover file, for the command and the Python package.
#pragma once

#include <dlx/text.hpp>

#include "io/paths.hpp"
#include "names/choices.hpp"

namespace dlx::batch {

enum class ProblemForm { dlx, matrix, orlib, mps };

inline constexpr Choice<ProblemForm> problem_forms[]{{"dlx", ProblemForm::dlx},
                                                     {"matrix", ProblemForm::matrix},
                                                     {"orlib", ProblemForm::orlib},
                                                     {"mps", ProblemForm::mps}};

/// For a file whose form the user has not given.
inline ProblemForm form_by_name(const std::string& path) {
  return kind_of_name(path) == ".mps" ? ProblemForm::mps : ProblemForm::dlx;
}

/// `secondary` is how many of a matrix's last columns are. Throws ParseError.
inline ParsedProblem read_in_form(ProblemForm form, std::istream& in, std::size_t secondary) {
  switch (form) {
    case ProblemForm::matrix: return read_matrix(in, secondary);
    case ProblemForm::orlib: return read_orlib(in);
    case ProblemForm::mps: return read_mps(in);
    case ProblemForm::dlx: break;
  }
  return read_problem(in);
}

}  // namespace dlx::batch
