// Small parts on their own: the effort budget, the restart policy, and the standard replacements for
// extensions.
#include <boost/test/unit_test.hpp>
#include <random>
#include <string>
#include <vector>

#include "formats/decimal.hpp"
#include "search/effort.hpp"
#include "search/restart_policy.hpp"
#include "util/int128.hpp"

namespace dlx::test {

BOOST_AUTO_TEST_SUITE(parts)

BOOST_AUTO_TEST_CASE(an_overdrawn_budget_waits_for_grants_and_backs_off) {
  EffortBudget budget(-5);
  std::string steps;
  for (int turn = 0; turn < 6; ++turn) {
    budget.grant(4);
    budget.take_turn([] { return true; }, [&] { return steps += std::to_string(turn), 10; });
  }
  BOOST_TEST(steps == "13");
  std::string tries;
  for (int request = 0; request < 9; ++request) tries += budget.allows_try() ? 'y' : '.';
  BOOST_TEST(tries == "yy.y...y.");
}

BOOST_AUTO_TEST_CASE(runs_have_the_lengths_of_their_schedule) {
  const auto lengths_of = [](RestartPolicy policy, std::size_t runs) {
    std::vector<int> lengths(runs);
    for (int& length : lengths) {
      for (policy.begin_run(); !policy.is_due(); ++length) policy.count_dead_end();
    }
    return lengths;
  };
  BOOST_CHECK(lengths_of({RestartPolicy::Schedule::luby, 3}, 8) == std::vector({3, 3, 6, 3, 3, 6, 12, 3}));
  BOOST_CHECK(lengths_of({RestartPolicy::Schedule::geometric, 10}, 3) == std::vector({11, 23, 69}));
}

BOOST_AUTO_TEST_CASE(decimals_are_read_in_the_usual_forms) {
  const auto read = [](const char* text) { return Decimal::read(text, "eE"); };
  for (const char* one : {"1", "+1", "1.", "001.000e+00", ".1E1", "100e-2"}) {
    BOOST_TEST((read(one) == Decimal{1}), one);
  }
  for (const char* text :
       {"", ".", "-", "--1", "1e", "1e+-1", "1,0", "1.0.", " 1", "0x1", "1d0", "1e999", "1e-999"}) {
    BOOST_TEST(!read(text), text);
  }
  BOOST_CHECK((read("-10.25") == Decimal{-1025, -2} && read("0.1") == Decimal{1, -1}));
  BOOST_CHECK((read("-0e99") == Decimal{} && read("-Inf") == Decimal{-1, 400}));
  BOOST_TEST(Decimal::parse(std::string(36, '9') + "0").precision() == 36);
  BOOST_CHECK_THROW(Decimal::parse("-1" + std::string(35, '0') + "1"), std::invalid_argument);
}

#ifdef __SIZEOF_INT128__
BOOST_AUTO_TEST_CASE(the_portable_int128_agrees_with_the_built_in_one) {
  __extension__ using BuiltIn = __int128;
  const auto portable = [](BuiltIn number) {
    return (PortableInt128(static_cast<std::int64_t>(number >> 64)) << 64) +
           static_cast<std::uint64_t>(number);
  };
  std::mt19937_64 random(1);
  const auto draw = [&](int bits) {
    const BuiltIn high = static_cast<std::int64_t>(random());
    const BuiltIn number = (high << 64 | random()) >> (128 - bits);
    return random() % 4 == 0 ? number >> (bits / 2) << (bits / 2) : number;
  };
  for (int round = 0; round < 20'000; ++round) {
    const int bits = 1 + round % 125;
    const BuiltIn a = draw(bits);
    const BuiltIn b = draw(1 + static_cast<int>(random() % (126 - bits)));
    const auto shift = static_cast<int>(random() % (127 - bits));
    const PortableInt128 x = portable(a);
    const PortableInt128 y = portable(b);
    BOOST_REQUIRE(x + y == portable(a + b) && x - y == portable(a - b) && x * y == portable(a * b));
    BOOST_REQUIRE(b == 0 || (x / y == portable(a / b) && x % y == portable(a % b)));
    BOOST_REQUIRE((x << shift) == portable(a << shift) && (x >> shift) == portable(a >> shift));
    BOOST_REQUIRE((x <=> y) == (a <=> b) && static_cast<std::int64_t>(x) == static_cast<std::int64_t>(a));
    const auto rounded = static_cast<double>(a);
    BOOST_REQUIRE(static_cast<double>(x) == rounded);
    BOOST_REQUIRE(PortableInt128(rounded / 3) == portable(static_cast<BuiltIn>(rounded / 3)));
  }
}
#endif

BOOST_AUTO_TEST_SUITE_END()

}  // namespace dlx::test
