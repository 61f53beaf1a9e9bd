// Compressed input as other programs write it: read whole, or refused with the true cause.
#include <boost/test/unit_test.hpp>
#include <filesystem>

#include "pipeline/io/input.hpp"
#include "puzzles.hpp"
#include "shell.hpp"

namespace dlx::test {
namespace {

struct Decoding : Shell {
  const std::string text = lines({puzzle, solution, puzzle});

  Decoding() { write("p.txt", text); }

  /// The content, or the error.
  [[nodiscard]] std::string content_of(const std::string& compressed) const {
    std::filesystem::remove(path("packed"));  // Overwriting it would wait for the disk.
    write("packed", compressed);
    try {
      return batch::Input(path("packed")).read_all();
    } catch (const std::runtime_error& error) {
      return std::string("error: ") + error.what();
    }
  }

  [[nodiscard]] std::string output_of(const std::string& script) const {
    const RunResult ran = run(script);
    BOOST_TEST_REQUIRE(ran.code == 0, script << ": " << ran.err);
    return ran.out;
  }

  /// An archive of the text under this name, with an entry for its folder.
  [[nodiscard]] std::string zip_with_name(const std::string& name) const {
    return output_of("cd $(mktemp -dp .); install -D ../p.txt " + name + "; zip -qr - *");
  }

  /// From byte `begin` on, every cut is refused, and no flipped bit changes the content unseen.
  void check_damage(const std::string& compressed, std::size_t begin) const {
    const std::string content = content_of(compressed);
    for (std::size_t at = begin; at < compressed.size(); ++at) {
      BOOST_TEST(content_of(compressed.substr(0, at)).starts_with("error"), "cut at " << at);
      std::string flipped = compressed;
      flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
      const std::string read = content_of(flipped);
      BOOST_TEST((read == content || read.starts_with("error")), "flipped at " << at);
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(decoding, Decoding)

BOOST_AUTO_TEST_CASE(damage_in_a_later_stream_is_caught) {
  for (const std::string compressor : {"gzip", "zstd", "xz", "bzip2"}) {
    BOOST_TEST_CONTEXT(compressor) {
      const std::string stream = output_of(compressor + " -c p.txt");
      const std::string twice = repeated(stream, 2);
      BOOST_TEST(content_of(twice) == text + text);
      BOOST_TEST(content_of(twice + std::string(512, '\0')) == text + text);
      BOOST_TEST(has(content_of(twice + text), "corrupt"));
      BOOST_TEST(has(content_of(twice.substr(0, stream.size() + 7)), "cut off"));
      check_damage(twice, stream.size() + 1);
    }
  }
}

BOOST_AUTO_TEST_CASE(zip_archives_are_read_however_they_were_made) {
  for (const std::string script :
       {"zip -q a.zip p.txt", "zip -q0 a.zip p.txt", "zip -q -fz a.zip p.txt", "zip -qZ bzip2 a.zip p.txt",
        "zip -q - - <p.txt | cat >a.zip", "zip -q0 - - <p.txt | cat >a.zip", "zip -q0 - p.txt | cat >a.zip",
        "echo remark | zip -qz a.zip p.txt", "cp $FORMATS/../packed/lzma.zip a.zip",
        "cp $FORMATS/../packed/streamed.zip a.zip"}) {
    BOOST_TEST_CONTEXT(script) {
      const std::string compressed = output_of("rm -f a.zip; " + script + "; cat a.zip");
      BOOST_TEST(content_of(compressed) == text);
      check_damage(compressed, 4);
    }
  }
}

BOOST_AUTO_TEST_CASE(names_in_a_zip_archive_may_be_in_any_encoding) {
  for (const std::string name : {"donn\u00e9es", "donn\xE9\x65s", "\u6570\u72ec"}) {
    for (const char* locale : {"C", "C.UTF-8"}) {
      const std::string pack = "name='" + name + "'; export LC_ALL=" + locale + R"(
        rm -rf in; mkdir -p in/$name in/__MACOSX/$name; cd in; cp ../p.txt $name/$name.txt
        echo shadow | tee $name/.DS_Store >__MACOSX/$name/._$name.txt
        zip -qr - . | dlx solve)";
      BOOST_TEST(output_of(pack) == repeated(solution + '\n', 3));
    }
  }
  BOOST_TEST(output_of("LC_ALL=C dlx solve $FORMATS/../packed/accents.zip") == repeated(solution + '\n', 3));
}

BOOST_AUTO_TEST_CASE(a_zip_archive_that_is_not_read_gets_the_true_cause) {
  BOOST_TEST(has(content_of(output_of("zip -qP secret - p.txt")), "has a password"));
  BOOST_TEST(has(content_of(output_of("cp p.txt q.txt; zip -q - p.txt q.txt")), "more than one file"));
  BOOST_TEST(has(content_of(repeated(output_of("zip -q - p.txt"), 2)), "more than one file"));
  for (const std::string part : {"xl/workbook.xml", "_rels/.rels", "mimetype"}) {
    BOOST_TEST(has(content_of(zip_with_name(part)), "spreadsheet"), part);
  }
  std::string deflate64 = output_of("zip -q - p.txt");
  deflate64[8] = 9;
  BOOST_TEST(has(content_of(deflate64), "method 9"));
}

BOOST_AUTO_TEST_CASE(a_long_zstd_window_is_read) {
  BOOST_TEST(content_of(output_of("cat p.txt | zstd -1 --single-thread --long=28")) == text);
}

BOOST_AUTO_TEST_CASE(bytes_may_arrive_in_pieces_of_any_size) {
  const std::string expected = output_of("dlx generate --seed 0 -n 4000 | tee many.txt | dlx solve");
  for (const std::string compressor : {"gzip", "zstd", "xz -0", "bzip2", "zip -q - -", "zip -q0 - -"}) {
    BOOST_TEST((output_of(compressor + " <many.txt | dlx solve") == expected), compressor);
    BOOST_TEST(output_of(compressor + " <p.txt | dd bs=1 | dlx solve") == repeated(solution + '\n', 3));
  }
  BOOST_TEST(output_of("dd bs=1 <$FORMATS/../packed/streamed.zip | dlx solve") ==
             repeated(solution + '\n', 3));
}

BOOST_AUTO_TEST_CASE(a_script_gets_each_answer_before_it_sends_more_compressed_input) {
  for (const char* compressor : {"gzip", "zstd", "xz", "bzip2"}) {
    const std::string script =
        std::string("coproc dlx solve; for turn in 1 2; do ") + compressor + " <<<" + puzzle +
        R"( >one; cat one >&"${COPROC[1]}"; read -t 60 -r line <&"${COPROC[0]}"; echo $line; done)";
    BOOST_TEST(output_of(script) == repeated(solution + '\n', 2), compressor);
  }
}

BOOST_AUTO_TEST_CASE(a_name_that_begins_like_a_spreadsheets_part_is_no_spreadsheet) {
  for (const std::string name : {"mimetypes.csv", "xl/puzzles.txt", "docProps/puzzles.txt"}) {
    BOOST_TEST(content_of(zip_with_name(name)) == text, name);
  }
}

BOOST_AUTO_TEST_CASE(zstd_may_begin_with_any_skippable_frame) {
  const std::string stream = output_of("zstd -c p.txt");
  for (char first = 0x50; first <= 0x5F; ++first) {
    const std::string frame = first + std::string("\x2A\x4D\x18\4\0\0\0note", 11);
    BOOST_TEST(content_of(frame + stream) == text);
  }
  BOOST_TEST(content_of("Q*M is text") == "Q*M is text");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
