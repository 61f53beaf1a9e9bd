// One step of each technique, and of each of its forms. The ratings are Sudoku Explainer's.
#include <boost/test/unit_test.hpp>

#include "replay.hpp"

namespace {

/// The puzzle's first step of this technique and rating reads as `text`, and all its steps are right.
void check_step(Technique technique, double rating, std::string_view givens, std::string_view text) {
  const std::vector<Step> steps = explain_and_replay(Rules(), batch_of({givens}))[0].steps;
  const auto is_wanted = [&](const Step& step) {
    return step.technique == technique && step.rating == rating;
  };
  const auto step = std::ranges::find_if(steps, is_wanted);
  BOOST_REQUIRE(step != steps.end());
  BOOST_TEST(step->text == text);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(techniques)

BOOST_AUTO_TEST_CASE(full_house) {
  check_step(Technique::full_house, 1.0,
             "....3......76.9.....17.4.92...4.8...85....2.9....6..1.....5..71.7.1.....9.3.....4",
             "In row 4, only 2 is missing, so r4c3 is 2.");
}

BOOST_AUTO_TEST_CASE(hidden_single_in_a_box) {
  check_step(Technique::hidden_single, 1.2,
             ".......4.35.8.7....21.....7.1..9653...5...9..2.......4...64.....8.1...72...5...8.",
             "In box 6, 2 has only one place left, so r5c8 is 2.");
}

BOOST_AUTO_TEST_CASE(hidden_single_in_a_line) {
  check_step(Technique::hidden_single, 1.5,
             "3987..1......8.3....1........5.3.8.6.......7..4..2.5..27.1.5.....4...62....9.....",
             "In row 1, 2 has only one place left, so r1c9 is 2.");
}

BOOST_AUTO_TEST_CASE(direct_pointing) {
  check_step(Technique::direct_pointing, 1.7,
             ".5.6...2...2..........984...3...7.1.6..8......8.5...6.3......59..5..91..2.6....3.",
             "In box 7, 4 must be in row 8. That leaves it one place in box 9, so r9c9 is 4.");
}

BOOST_AUTO_TEST_CASE(direct_claiming) {
  check_step(Technique::direct_claiming, 1.9,
             ".....5....82.....6.6...47....34.25.7.......3...47....1.....7.125...6.....9..3....",
             "In column 6, 8 must be in box 8. That leaves it one place in column 4, so r3c4 is 8.");
}

BOOST_AUTO_TEST_CASE(direct_hidden_pair) {
  check_step(Technique::direct_hidden_pair, 2.0,
             "...41..73....56...1.....4.....7......3..6.....18..52...91..7.35..7..8...4....3.9.",
             "In row 2, the digits 2 and 8 fit only in r2c8 and r2c9. That leaves one place there for 1, "
             "so r2c7 is 1.");
}

BOOST_AUTO_TEST_CASE(naked_single) {
  check_step(Technique::naked_single, 2.3,
             "..64..95...5.32...3.....7..1.3.84.7.4..1.5...7...9...1.3.........8...3.4......68.",
             "Only one digit is left for r1c5, so r1c5 is 1.");
}

BOOST_AUTO_TEST_CASE(direct_hidden_triple) {
  check_step(Technique::direct_hidden_triple, 2.5,
             "........5.....7.6.2..46.......8.63..1.8...5......42..7...9.4...7...8..926.37.....",
             "In box 9, the digits 3, 6 and 7 fit only in r7c7, r7c8 and r7c9. That leaves one place there"
             " for 5, so r9c8 is 5.");
}

BOOST_AUTO_TEST_CASE(pointing) {
  check_step(Technique::pointing, 2.6,
             "..91....3...7.2.4...6.....9.81....9.3..4..86....2.6.....2.7..18.5.........8.24...",
             "In box 4, 4 must be in row 6, so it is not in r6c7.");
}

BOOST_AUTO_TEST_CASE(claiming) {
  check_step(Technique::claiming, 2.8,
             ".....9.5..4.1......69.7...2......8..9...4.1....4.3...9......56883...5.....6.1..4.",
             "In row 8, 9 must be in box 9, so it is not in r9c7.");
}

BOOST_AUTO_TEST_CASE(naked_pair) {
  check_step(Technique::naked_pair, 3.0,
             ".........2....8..38...75.2.6.....45...1...7..75.91........4..........6.2...83759.",
             "In row 7, r7c2 and r7c3 must hold 8 and 9 between them, so 9 is not in r7c6.");
}

BOOST_AUTO_TEST_CASE(x_wing) {
  check_step(Technique::x_wing, 3.2,
             "....9..4.5.1...8.......62.7....6...819.3......5..2..6.972.4....3..7....9....8.4..",
             "In rows 3 and 8, 1 must be in columns 5 and 8, so it is not in r4c8.");
}

BOOST_AUTO_TEST_CASE(hidden_pair) {
  check_step(Technique::hidden_pair, 3.4,
             "....6...2..4...89.253...1.....5...2.83.....4..7..2.....4.9....3.....1...6.1.4...5",
             "In row 7, the digits 2 and 6 fit only in r7c6 and r7c7, so 5 is not in r7c6.");
}

BOOST_AUTO_TEST_CASE(naked_triple) {
  check_step(Technique::naked_triple, 3.6,
             "7....5...238.......5.1...36..6.1..8....7...2..7.3..9.4.1.....5.9..2..........6..1",
             "In row 4, r4c1, r4c7 and r4c9 must hold 3, 5 and 7 between them, so 5 is not in r4c4.");
}

BOOST_AUTO_TEST_CASE(swordfish) {
  check_step(Technique::swordfish, 3.8,
             "....74.2.1...627.....3......4..86.3.6.........371...98..5.....3..4..12...1.....7.",
             "In rows 3, 7 and 9, 8 must be in columns 1, 6 and 7, so it is not in r1c1 or r8c1.");
}

BOOST_AUTO_TEST_CASE(hidden_triple) {
  check_step(Technique::hidden_triple, 4.0,
             "....1..93........6..57...2..12.......685...3...36...7...6.8231....3..9...9...6..5",
             "In column 1, the digits 1, 2 and 8 fit only in r2c1, r3c1 and r8c1, so 4 is not in r2c1 or "
             "r3c1.");
}

BOOST_AUTO_TEST_CASE(xy_wing) {
  check_step(Technique::xy_wing, 4.2,
             "..6...3.......1....216.9..7......47..8..9.6..64.8..51.5..........9.4673...7..81..",
             "r1c6 is 2 or 5. If it is 5, r3c5 is 3. If it is 2, r7c6 is 3. Either way 3 is in r3c5 or "
             "r7c6, so it is not in r9c5.");
}

BOOST_AUTO_TEST_CASE(xyz_wing) {
  check_step(Technique::xyz_wing, 4.4,
             ".9..6.4.....9...6..4...2.....6......8...756...148...5....3...2.....94..85...2...7",
             "r7c6 is 1, 7 or 8. If it is 7, r7c2 is 8. If it is 1, r9c6 is 8. Either way 8 is in r7c2, "
             "r7c6 or r9c6, so it is not in r7c5.");
}

BOOST_AUTO_TEST_CASE(unique_rectangle_with_a_hidden_set) {
  check_step(Technique::unique_rectangle, 4.5,
             "6.......2.2.1...3.54...3..8.....6......8451..9.2...5...3.49.2....6....7.1........",
             "If r1c6, r1c7, r2c6 and r2c7 held only 4 and 9, the two could be swapped for a second "
             "solution. To prevent that, at most one of r1c7 and r2c7 is 4 or 9. In column 7, the digits 4"
             " and 9 then need r8c7 as well, so 3 is not in r8c7.");
}

BOOST_AUTO_TEST_CASE(unique_rectangle_with_a_locked_digit) {
  check_step(Technique::unique_rectangle, 4.5,
             ".1.4..628......1.....7......3.2.4.9.2.16...4......3.......9.....94167....2......3",
             "If r6c7, r6c9, r8c7 and r8c9 held only 2 and 5, the two could be swapped for a second "
             "solution. In row 6, 2 must be in r6c7 or r6c9, and only the other of the two can prevent the"
             " swap, so 5 is not in r6c7 or r6c9.");
}

BOOST_AUTO_TEST_CASE(unique_rectangle_with_one_extra_digit) {
  check_step(Technique::unique_rectangle, 4.5,
             ".7.2..4.8.3...4...........67.....2.......7..9..4951..7......31..9..83..4...6.....",
             "If r5c1, r5c2, r7c1 and r7c2 held only 6 and 8, the two could be swapped for a second "
             "solution. To prevent that, 5 must be in r5c1 or r5c2, so it is not in r5c3.");
}

BOOST_AUTO_TEST_CASE(unique_rectangle_with_one_guardian) {
  check_step(Technique::unique_rectangle, 4.5,
             "....2.3.8.8.....1...7........5...7...2.....9.4..5..1.35....8..6..4..35..3.9..1...",
             "If r1c2, r1c8, r3c2 and r3c8 held only 4 and 5, the two could be swapped for a second "
             "solution. Only r3c8 can prevent that, so 4 and 5 are not in r3c8.");
}

BOOST_AUTO_TEST_CASE(unique_loop) {
  check_step(Technique::unique_loop, 4.6,
             "4.79...2............1..2967......1.9.6.31..457......3.........85.46.....28.5...9.",
             "If r4c3, r4c4, r5c3, r5c7, r6c4 and r6c7 held only 2 and 8, the two could be swapped for a "
             "second solution. Only r6c7 can prevent that, so 2 and 8 are not in r6c7.");
}

BOOST_AUTO_TEST_CASE(unique_rectangle_with_a_naked_set) {
  check_step(Technique::unique_rectangle, 4.6,
             "6.1...5....5..6...2...7.....6319.......8...4.5..7....9.5.2..78..2.4.31..1.....4..",
             "If r5c5, r5c7, r6c5 and r6c7 held only 3 and 6, the two could be swapped for a second "
             "solution. To prevent that, r5c7 or r6c7 must be 2 or 8. With r4c7, it takes up 2 and 8 in "
             "column 7, so 2 is not in r2c7, and 8 is not in r2c7 or r3c7.");
}

BOOST_AUTO_TEST_CASE(naked_quad) {
  check_step(Technique::naked_quad, 5.0,
             ".....7...35.....1.64..2.....6.34....8..2....1...8...7..3.....45..47..238.........",
             "In column 6, r4c6, r5c6, r6c6 and r8c6 must hold 1, 5, 6 and 9 between them, so 1 is not in "
             "r3c6 or r7c6.");
}

BOOST_AUTO_TEST_CASE(jellyfish) {
  check_step(Technique::jellyfish, 5.2,
             ".164..52..5.8...61.......9...75.9......6.215.6....4....7....8..98.7.........5...2",
             "In rows 3, 4, 7 and 8, 3 must be in columns 2, 3, 5 and 8, so it is not in r5c3.");
}

BOOST_AUTO_TEST_CASE(hidden_quad) {
  check_step(Technique::hidden_quad, 5.4,
             "..849.........1..65.96...3.9..8...5478..6......2.....3.94.....5...2...1.8......42",
             "In column 7, the digits 1, 2, 4 and 5 fit only in r1c7, r2c7, r3c7 and r5c7, so 7 is not in "
             "r1c7, r2c7 or r3c7, and 8 is not in r2c7 or r3c7, and 9 is not in r2c7 or r5c7.");
}

BOOST_AUTO_TEST_CASE(bug_with_one_guardian) {
  check_step(Technique::bug, 5.6,
             ".73...6.5.....28...4...9...42..7....5......7.6..2.438.............921.....6.....7",
             "Without 2 in r9c8, every open cell would have two digits and every digit two places in each "
             "house, which never has just one solution, so 1 and 4 are not in r9c8.");
}

BOOST_AUTO_TEST_CASE(bug_with_a_locked_digit) {
  check_step(Technique::bug, 5.7,
             "97....6...3...6....6..2.5.3..1..........5..89.....84.658..642...1......82..3...4.",
             "Without 4 in r2c5 and 1 in r2c8, every open cell would have two digits and every digit two "
             "places in each house, which never has just one solution. One of those is right, and in row 2"
             " the other of the two cells must be 9, so 1 is not in r2c5, and 7 is not in r2c8.");
}

BOOST_AUTO_TEST_CASE(bug_with_one_extra_digit) {
  check_step(Technique::bug, 5.7,
             "........73..28.....9.5.....1..45......9..2.8.583.7.1..8..7....6.21....3.75...1...",
             "Without 4 in r1c7 and 4 in r9c9, every open cell would have two digits and every digit two "
             "places in each house, which never has just one solution. One of those is right, so 4 is not "
             "in r9c7.");
}

BOOST_AUTO_TEST_CASE(bug_with_a_naked_set) {
  check_step(Technique::bug, 5.8,
             "...9.4....72....6.3....24.174..6.1...2..1..9...........694....21.....8....73..6..",
             "Without 3 in r6c3 and 5 in r6c7, every open cell would have two digits and every digit two "
             "places in each house, which never has just one solution. One of those is right, and with "
             "r6c6 it takes up 3 and 5 in row 6, so 3 is not in r6c8, and 5 is not in r6c2.");
}

BOOST_AUTO_TEST_CASE(aligned_pair) {
  check_step(Technique::aligned_pair, 6.2,
             "3562.9........3.7..4.6......8..9.72...5...8....9.8...1......2.7...8..5..5..4.6.3.",
             "If r3c8 is 9, nothing fits r6c7: 3 leaves no digit for r3c7; 4 leaves no digit for r5c8; 6 "
             "leaves no digit for r2c7. That cannot be, so 9 is not in r3c8.");
}

BOOST_AUTO_TEST_CASE(x_cycle) {
  check_step(Technique::x_cycle, 6.5,
             "4.71........9.37...1....98....7....5.63.......2.5.18..1..6.827..35....6..........",
             "If r4c8 is not 4, then r4c6 is 4 (last place in row 4) and r9c6 is not 4; then r8c4 is 4 "
             "(last place in box 8) and r8c7 is not 4; then r5c7 is 4 (last place in column 7). That leads"
             " back to the start, so these statements all hold or all fail. Either way 4 is in r4c8 or "
             "r5c7, so it is not in r5c8.");
}

BOOST_AUTO_TEST_CASE(x_chain) {
  check_step(Technique::x_chain, 6.6,
             "4.....5...5..76..2...5...1....79.6...6.......3.9..1.4......74.31...4....6.2.....8",
             "If r1c6 is 2, then r3c5 is not 2; then r3c1 is 2 (last place in row 3) and r4c1 is not 2; "
             "then r4c6 is 2 (last place in row 4) and r1c6 is not 2. That contradicts itself, so 2 is not"
             " in r1c6.");
}

BOOST_AUTO_TEST_CASE(y_cycle) {
  check_step(Technique::y_cycle, 6.7,
             "..7.8.94..5.19..7.........6..1..5..7....4......973.8.16..25.1....3...62......9...",
             "If r5c2 is not 8, then r5c2 is 3 (its last digit) and r5c7 is not 3; then r5c7 is 2 (its "
             "last digit) and r2c7 is not 2; then r2c7 is 3 (its last digit) and r2c1 is not 3; then r2c1 "
             "is 2 (its last digit) and r4c1 is not 2; then r4c1 is 8 (its last digit). That leads back to"
             " the start, so these statements all hold or all fail. Either way 8 is in r4c1 or r5c2, so it"
             " is not in r4c2.");
}

BOOST_AUTO_TEST_CASE(mixed_cycle) {
  check_step(Technique::mixed_cycle, 7.0,
             "...8.......3...9...9.....427..18..944..2.31....5.....6...7.8...2..4...1.5.....7..",
             "If r7c5 is not 5, then r8c5 is 5 (last place in box 8) and r8c5 is not 3; then r8c9 is 3 "
             "(last place in row 8) and r7c9 is not 3; then r7c9 is 5 (its last digit). That leads back to"
             " the start, so these statements all hold or all fail. Either way 5 is in r7c5 or r7c9, so it"
             " is not in r7c8.");
}

BOOST_AUTO_TEST_CASE(forcing_chain) {
  check_step(Technique::forcing_chain, 7.1,
             "....1.9..6......7..27.5.3.........86.6.97.4.5...2.........9.2.8.3..6....58...1...",
             "If r2c3 is 9, then r9c3 is not 9; then r9c3 is 2 (its last digit) and r9c5 is not 2; then "
             "r8c6 is 2 (last place in box 8) and r2c6 is not 2; then r2c6 is 9 (its last digit) and r2c3 "
             "is not 9. That contradicts itself, so 9 is not in r2c3.");
}

BOOST_AUTO_TEST_CASE(aligned_triple) {
  check_step(Technique::aligned_triple, 7.5,
             "1....823.3..52.8.6......7...7.8......13..5.2.6....4..5.5.6.7.9....4.....7.1......",
             "If r7c5 is 3, nothing fits r2c6 and r9c4: 1 with 2 leaves no digit for r8c6; 1 with 3 "
             "clashes with r7c5; 9 with 2 leaves no digit for r9c6; 9 with 3 clashes with r7c5. That "
             "cannot be, so 3 is not in r7c5.");
}

BOOST_AUTO_TEST_CASE(nishio) {
  check_step(Technique::nishio, 7.6,
             ".8.2...1.6.5.148..9........4.61.7.8.5.28...9.......4.....5..7..1....9.4.....6...2",
             "If r1c9 is 7, then r2c8 is not 7 and r2c9 is not 7 and r5c9 is not 7; then r2c2 is 7 (last "
             "place in row 2) and r5c2 is not 7; then r5c2 is 7 (last place in row 5). That both puts 7 in"
             " r5c2 and rules it out, so 7 is not in r1c9.");
}

BOOST_AUTO_TEST_CASE(multiple_chains) {
  check_step(Technique::multiple_chains, 8.2,
             ".3...4..24..9.....7.95....4......8.3....86.1...1......9.6.4.1.8.....2..9.1.6.9.3.",
             "In row 4, 4 must be in r4c2, r4c3 or r4c8. If r4c8 is 4, then r4c8 is not 2; then r4c2 is 2 "
             "(last place in row 4) and r4c2 is not 9. If r4c2 is 4, then r4c2 is not 9. If r4c3 is 4, "
             "then r5c2 is not 4; then r5c2 is 9 (its last digit) and r4c2 is not 9. Every case ends "
             "alike, so 9 is not in r4c2.");
}

BOOST_AUTO_TEST_CASE(dynamic_chains_that_agree) {
  check_step(Technique::dynamic_chains, 8.8,
             ".....2.1..9..8...5...6..2...169..8..83..17....4............1539..........592..74.",
             "In column 8, 8 must be in r3c8 or r8c8. If r3c8 is 8, then r3c8 is not 9 and r3c2 is not 8; "
             "then r5c8 is 9 (last place in column 8) and r5c8 is not 6; then r3c2 is 7 (its last digit) "
             "and r2c1 is not 7 and r2c3 is not 7; then r2c8 is 7 (last place in row 2) and r2c8 is not 6;"
             " then r8c8 is 6 (last place in column 8) and r8c8 is not 2. If r8c8 is 8, then r8c8 is not "
             "2. Every case ends alike, so 2 is not in r8c8.");
}

BOOST_AUTO_TEST_CASE(dynamic_chains_to_a_contradiction) {
  check_step(Technique::dynamic_chains, 8.8,
             "2.6...78...92.4..1....8....518....9...4.....7.....6.......9.8....7...3..9...374..",
             "If r9c8 is 5, then r7c9 is not 5 and r9c9 is not 5 and r2c8 is not 5 and r5c8 is not 5; then"
             " r1c9 is 5 (last place in column 9) and r2c7 is not 5; then r5c8 is 3 (its last digit) and "
             "r2c8 is not 3; then r2c7 is 6 (its last digit) and r2c8 is not 6; then r2c8 is 6 (its last "
             "digit). That both puts 6 in r2c8 and rules it out, so 5 is not in r9c8.");
}

BOOST_AUTO_TEST_SUITE_END()
