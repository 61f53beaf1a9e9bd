// Passes a script and its streams through files, so that nothing needs quoting.
#include "shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace dlx::test {

Shell::Shell() : folder_(std::filesystem::temp_directory_path() / "dlx-test-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  std::filesystem::create_directory(folder_ + "/work");
}

Shell::~Shell() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

RunResult Shell::run(const std::string& script, const std::string& input) const {
  write("../script",
        "set -o pipefail; PATH='" DLX_COMMAND_FOLDER "':$PATH; FORMATS='" DLX_FORMATS "'\n" + script);
  write("../in", input);
  const std::string command = "cd '" + path("") + "' && timeout 120 bash ../script <../in >../out 2>../err";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"), read("../err")};
}

std::string Shell::output_of(const std::string& script) const {
  RunResult ran = run("set -e; " + script);
  if (ran.code != 0) throw std::runtime_error(script + '\n' + ran.err);
  return std::move(ran.out);
}

bool Shell::is_refused(const std::string& script, const std::string& message,
                       const std::string& input) const {
  const RunResult ran = run(script, input);
  return ran.code == 2 && ran.out.empty() && has(ran.err, message);
}

void Shell::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Shell::read(const std::string& name) const {
  const std::ifstream file(path(name), std::ios::binary);
  if (!file) throw std::runtime_error("there is no file " + name);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

}  // namespace dlx::test
