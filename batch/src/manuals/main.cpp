// A build step: `dlx_write_manuals FOLDER VERSION`.
#include "cli/progress_bar.hpp"
#include "io/output.hpp"
#include "manuals/manuals.hpp"

int main(int argc, char** argv) try {
  using namespace dlx::batch;
  if (argc != 3) throw std::invalid_argument("usage: dlx_write_manuals FOLDER VERSION");
  const auto write = [&](const std::string& name, const std::string& content) {
    Output output(argv[1] + ('/' + name));
    output.write(content);
    output.commit();
  };
  write("dlx.1", manual_page(argv[2]));
  write("dlx.bash", bash_completion());
  write("dlx.zsh", zsh_completion());
} catch (const std::exception& error) {
  dlx::batch::print_error(std::string(error.what()) + '\n');
  return 1;
}
