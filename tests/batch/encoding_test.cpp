// Compressed output, as each format's own tools read it.
#include <boost/test/unit_test.hpp>
#include <random>
#include <thread>

#include "pipeline/io/input.hpp"
#include "pipeline/io/output.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

struct Compression {
  std::string name;
  std::string decompress;  ///< A command that takes the name.
};

const std::vector<Compression> compressions{{"s.gz", "gzip -dc "},
                                            {"s.zip", "unzip -p "},
                                            {"s.zst", "zstd -dc "},
                                            {"s.xz", "xz -dc "},
                                            {"s.bz2", "bzip2 -dc "}};

/// Noise, which does not shrink; runs of four, which bzip2 lengthens; and zeros, which ISA-L treats apart.
std::string awkward_bytes(std::size_t size) {
  std::mt19937 random(1);
  std::string bytes;
  while (bytes.size() < 300'000) bytes += static_cast<char>(random());
  while (bytes.size() < 1'500'000) {
    bytes.append(4, static_cast<char>('a' + bytes.size() / 4 % 2 + random() % 64 / 63 * 2));
  }
  bytes.resize(size);
  return bytes;
}

/// Writes in parts of random sizes, while other threads compress.
void write_on_threads(const std::string& path, std::string_view bytes, int threads) {
  batch::Output output(path, threads);
  std::vector<std::jthread> compressors;
  for (int thread = 1; thread < threads; ++thread) {
    compressors.emplace_back([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        output.finish_write({});
      }
    });
  }
  for (std::mt19937 random(threads); !bytes.empty();) {
    const std::string_view part = bytes.substr(0, random() % 400'000);
    static_cast<void>(output.begin_write(part));
    bytes.remove_prefix(part.size());
  }
  compressors.clear();
  output.commit();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(encoding, Shell)

BOOST_AUTO_TEST_CASE(any_content_comes_back_and_its_bytes_do_not_depend_on_threads) {
  for (const std::size_t size : {0, 1, 2 << 20}) {
    const std::string content = awkward_bytes(size);
    for (const Compression& compression : compressions) {
      BOOST_TEST_CONTEXT(compression.name << ", " << size) {
        write_on_threads(path(compression.name), content, 1);
        const std::string compressed = read(compression.name);
        const RunResult decompressed = run(compression.decompress + compression.name);
        BOOST_TEST((decompressed.code == 0 && decompressed.out == content), decompressed.err);
        BOOST_TEST((batch::Input(path(compression.name)).read_all() == content));
        write_on_threads(path(compression.name), content, 3);
        BOOST_TEST((read(compression.name) == compressed));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_command_writes_the_same_ordinary_file_at_any_thread_count) {
  const std::string expected =
      run("dlx generate --seed 0 -n 40 | dlx augment -n 1000 | tee p.txt | dlx solve").out;
  BOOST_TEST_REQUIRE(expected.size() == 40'000U * 82);
  for (const Compression& compression : std::span(compressions).first(3)) {
    const std::string twice = "name=" + compression.name + R"(; mkdir -p one
      dlx solve -j1 p.txt -o one/$name && dlx solve -j5 p.txt -o $name && cmp $name one/$name && )";
    BOOST_TEST((run(twice + compression.decompress + compression.name).out == expected), compression.name);
    BOOST_TEST(read(compression.name).size() < expected.size() / 2);
  }
  const std::string listing = run("zstd -lv s.zst").out;
  BOOST_TEST((has(listing, "Frames: 1\n") && has(listing, "XXH64")), listing);
}

BOOST_AUTO_TEST_CASE(an_extension_in_capitals_compresses_too) {
  for (const Compression& compression : compressions) {
    const std::string solve = "name=" + compression.name + "; dlx solve -o ${name^^} && ";
    BOOST_TEST(run(solve + compression.decompress + "${name^^}", puzzle).out == solution + '\n',
               compression.name);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_run_leaves_its_stream_unfinished) {
  write("p.txt", repeated(puzzle + '\n', 20'000));
  write("empty", "");
  for (const Compression& compression : compressions) {
    const std::string fail = "name=" + compression.name + R"(; mkdir -p pipes; mkfifo pipes/$name
      cat pipes/$name >$name & dlx solve p.txt empty -o pipes/$name; echo $?; wait; dlx solve $name >/dev/null; echo $?; )";
    const RunResult ran = run(fail + compression.decompress + "$name >/dev/null");
    BOOST_TEST((ran.out == "2\n2\n" && ran.code != 0), compression.name);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_write_ends_every_thread) {
  const RunResult ran =
      run("dlx generate --seed 0 -n 40 | dlx augment -n 1000 >p.txt; ulimit -f 200; "
          "for name in s.gz s.zst s.txt; do dlx solve -j6 p.txt -o $name; echo $?; done; ls -A");
  BOOST_TEST(ran.out == "2\n2\n2\np.txt\n");
  BOOST_TEST(has(ran.err, "s.gz: File too large"));
}

BOOST_AUTO_TEST_CASE(a_zip_entry_says_whether_its_name_is_utf8) {
  const auto is_marked = [&](const std::string& name) {
    BOOST_TEST(run("LC_ALL=C dlx solve -o " + name + ".zip", puzzle).code == 0);
    const std::string archive = read(name + ".zip");
    BOOST_TEST(archive.substr(30, name.size()) == name);
    BOOST_TEST(archive[7] == archive[archive.rfind("PK\x01\x02") + 9]);
    return (archive[7] & 8) != 0;
  };
  BOOST_TEST(is_marked("\u00e9.txt"));
  BOOST_TEST(!is_marked("\xE9.txt"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
