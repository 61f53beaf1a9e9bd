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

struct Packing {
  std::string name;
  std::string unpack;  ///< A command that takes the name.
};

const std::vector<Packing> packings{{"s.gz", "gzip -dc "},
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

/// In pieces of random sizes, with other threads helping all the while.
void write_with_help(const std::string& path, std::string_view bytes, int threads) {
  batch::Output output(path, threads);
  std::vector<std::jthread> helpers;
  for (int helper = 1; helper < threads; ++helper) {
    helpers.emplace_back([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
        output.deliver({});
      }
    });
  }
  for (std::mt19937 random(threads); !bytes.empty();) {
    const std::string_view part = bytes.substr(0, random() % 400'000);
    static_cast<void>(output.post(part));
    bytes.remove_prefix(part.size());
  }
  helpers.clear();
  output.commit();
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(encoding, Shell)

BOOST_AUTO_TEST_CASE(any_content_comes_back_and_its_bytes_do_not_depend_on_threads) {
  for (const std::size_t size : {0, 1, 2 << 20}) {
    const std::string content = awkward_bytes(size);
    for (const Packing& packing : packings) {
      BOOST_TEST_CONTEXT(packing.name << ", " << size) {
        write_with_help(path(packing.name), content, 1);
        const std::string packed = read(packing.name);
        const Ran unpacked = run(packing.unpack + packing.name);
        BOOST_TEST((unpacked.code == 0 && unpacked.out == content), unpacked.err);
        BOOST_TEST((batch::Input(path(packing.name)).read_all() == content));
        write_with_help(path(packing.name), content, 3);
        BOOST_TEST((read(packing.name) == packed));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_command_writes_one_ordinary_stream_at_any_thread_count) {
  const std::string expected =
      run("dlx generate --seed 0 -n 40 | dlx augment -n 1000 | tee p.txt | dlx solve").out;
  BOOST_TEST_REQUIRE(expected.size() == 40'000U * 82);
  for (const Packing& packing : std::span(packings).first(3)) {
    const std::string twice = "name=" + packing.name + R"(; mkdir -p one
      dlx solve -j1 p.txt -o one/$name && dlx solve -j5 p.txt -o $name && cmp $name one/$name && )";
    BOOST_TEST((run(twice + packing.unpack + packing.name).out == expected), packing.name);
    BOOST_TEST(read(packing.name).size() < expected.size() / 2);
  }
  const std::string listing = run("zstd -lv s.zst").out;
  BOOST_TEST((has(listing, "Frames: 1\n") && has(listing, "XXH64")), listing);
}

BOOST_AUTO_TEST_CASE(an_extension_in_capitals_compresses_too) {
  for (const Packing& packing : packings) {
    const std::string solve = "name=" + packing.name + "; dlx solve -o ${name^^} && ";
    BOOST_TEST(run(solve + packing.unpack + "${name^^}", puzzle).out == solution + '\n', packing.name);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_run_leaves_its_stream_unfinished) {
  write("p.txt", repeated(puzzle + '\n', 20'000));
  write("empty", "");
  for (const Packing& packing : packings) {
    const std::string fail = "name=" + packing.name + R"(; mkdir -p pipes; mkfifo pipes/$name
      cat pipes/$name >$name & dlx solve p.txt empty -o pipes/$name; echo $?; wait; dlx solve $name >/dev/null; echo $?; )";
    const Ran ran = run(fail + packing.unpack + "$name >/dev/null");
    BOOST_TEST((ran.out == "2\n2\n" && ran.code != 0), packing.name);
  }
}

BOOST_AUTO_TEST_CASE(a_failed_write_ends_every_thread) {
  const Ran ran =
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
