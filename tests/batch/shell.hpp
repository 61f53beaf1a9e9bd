// Runs the built command from a shell, in a folder of the test's own.
#pragma once

#include <initializer_list>
#include <string>

namespace dlx::test {

struct RunResult {
  int code;  ///< As a shell reports it: 128 plus the signal that ended the command.
  std::string out;
  std::string err;
};

/// A Boost.Test fixture. Scripts run in bash with `pipefail`, and find `dlx` on the path and the sample
/// files under `$FORMATS`.
class Shell {
 public:
  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  [[nodiscard]] RunResult run(const std::string& script, const std::string& input = "") const;

  /// The output of a script in which every command must succeed. Throws std::runtime_error if one fails.
  [[nodiscard]] std::string output_of(const std::string& script) const;

  /// Whether the script exits with 2, writes no output, and has `message` in its standard error.
  [[nodiscard]] bool is_refused(const std::string& script, const std::string& message,
                                const std::string& input = "") const;

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/work/" + name; }
  void write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

 private:
  std::string folder_;
};

inline bool has(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline std::string lines(std::initializer_list<std::string> all) {
  std::string text;
  for (const std::string& line : all) text += line + '\n';
  return text;
}

inline std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int count = 0; count < times; ++count) result += text;
  return result;
}

}  // namespace dlx::test
