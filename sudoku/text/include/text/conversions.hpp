// Shell commands that convert between text and the binary formats of data sets. Messages offer them, because
// the command reads and writes only text.
#pragma once

#include <string>
#include <string_view>

namespace dlx::sudoku::text {

/// One line of Python, which reads the file `a` and writes the file `b`.
struct Conversion {
  std::string_view modules;
  std::string_view code;
};

// The first two choose the name `b` themselves, so they must not replace a file.
// pandas' own `read_parquet` would print lists as NumPy does, and make floats of a column with a gap.
inline constexpr Conversion parquet_to_csv{
    "pandas, pyarrow.parquet as pq",
    "pandas.DataFrame(pq.read_table(a).to_pydict(), dtype=object).to_csv(b, index=False, mode='x')"};
inline constexpr Conversion npy_to_csv{
    "numpy", "x = numpy.load(a); open(b, 'x'); numpy.savetxt(b, x.reshape(len(x), -1), '%s', ',')"};
inline constexpr Conversion csv_to_parquet{"pandas",
                                           "pandas.read_csv(a, dtype=str, na_filter=False).to_parquet(b)"};
inline constexpr Conversion puzzles_to_npy{"dlx, numpy", "numpy.save(b, dlx.sudoku.read(a).puzzles)"};
inline constexpr Conversion solutions_to_npy{
    "dlx, numpy", "numpy.save(b, dlx.sudoku.read(a, column='dlx_solution').puzzles)"};

inline std::string quoted_for_shell(std::string_view word) {
  std::string quoted = "'";
  for (const char character : word) quoted += character == '\'' ? R"('\'')" : std::string{character};
  return quoted + '\'';
}

inline std::string conversion_command(Conversion conversion, std::string_view from, std::string_view to) {
  return "python3 -c \"import sys, " + std::string(conversion.modules) + "; _, a, b = sys.argv; " +
         std::string(conversion.code) + "\" " + quoted_for_shell(from) + ' ' + quoted_for_shell(to);
}

}  // namespace dlx::sudoku::text
