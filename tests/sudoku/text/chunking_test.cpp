// The sample files give the same records, at whichever byte a chunk ends.
#include <filesystem>
#include <fstream>

#include "samples.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(chunking_text)

BOOST_AUTO_TEST_CASE(every_sample_gives_the_same_records_wherever_a_chunk_ends) {
  int samples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(DLX_FORMATS)) {
    if (!entry.path().has_extension() || entry.path().extension() == ".expected") continue;
    if (entry.path().parent_path().filename() == "pitfalls") continue;  // Some are refused.
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string source = content.str();
    const text::Layout layout = layout_of(source);
    const ReadResult result = read_all(layout, source);
    BOOST_TEST(result.records.size() + result.variants.size() > 0U);
    std::size_t differing = 0;
    for (std::size_t end = 0; end < source.size(); ++end) {
      differing += !have_same_records(read_all(layout, source, {end}), result);
    }
    BOOST_TEST(differing == 0U, entry.path());
    ++samples;
  }
  BOOST_TEST(samples == 35);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
