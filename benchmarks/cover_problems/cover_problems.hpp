// Families of exact-cover problems, for benchmarks and tests. They are the same on every platform.
#pragma once

#include <cstdint>
#include <dlx/problem.hpp>
#include <functional>
#include <string_view>
#include <vector>

namespace dlx::problems {

/// Packs the twelve pentominoes into a box.
Problem pentominoes(int length, int width, int height = 1);

/// Packs the seven Soma pieces into a cube.
Problem soma();

/// Tiles a rectangle with any number of these pieces, drawn like "##/#.".
Problem tilings(int length, int width, const std::vector<std::string_view>& pieces);

/// Places n queens so that none attacks another, on a plain board or a torus.
Problem queens(int n, bool torus = false);

/// Places n * n / 4 kings so that none attacks another.
Problem kings(int n);

/// Places `count` queens so that every square is occupied or attacked.
Problem queen_domination(int n, std::uint32_t count);

/// Chooses 2n points of an n by n grid, with no three on a straight line.
Problem no_three_in_line(int n);

/// Chooses `count` points in each row and column of an n by n grid.
Problem regular_matrices(int n, std::uint32_t count);

/// Arranges 1, 1, ..., n, n with k numbers between the two copies of k.
Problem langford(Item n);

/// Latin squares whose first row is in order.
Problem latin_squares(Item n);

/// Completes a Sudoku with boxes of this side, from clues at random cells of a regular solution.
Problem sudoku(Item box, Item clues, std::uint64_t seed);

/// Divides n things into sets.
Problem set_partitions(Item n);

/// Labels a path's vertices 0, ..., n - 1 so that its edges' differences are 1, ..., n - 1.
Problem graceful_paths(Item n);

/// Permutations in which the vectors between entries all differ.
Problem costas_arrays(Item n);

/// Gives a grid's cells three colours so that neighbours differ.
Problem grid_colourings(Item length, Item width);

/// Fills the rows and columns of a square with different words from an invented list.
Problem word_squares(Item n, std::size_t words, std::uint64_t seed);

/// The same problem, with its items and options in a random order.
Problem shuffled(const Problem& problem, std::uint64_t seed);

/// The perfect matchings of a random graph in which each vertex has three edges.
Problem cubic_matchings(Item vertices, std::uint64_t seed);

/// Divides a random tree, with `extra` more edges between near vertices, into connected parts of up to
/// `size`.
Problem network_parts(Item vertices, Item extra, std::size_t size, std::uint64_t seed);

/// Tiles square rooms with dominoes and single cells. Each has a door to one more cell, which links them all.
Problem rooms(Item count, Item side);

/// Divides the pairs of n points into triples.
Problem steiner_triples(Item n);

/// Every Latin square of this order.
Problem all_latin_squares(Item n);

/// Gives the edges of a complete graph n - 1 colours, so that each vertex has one of each.
Problem one_factorisations(Item n);

/// Schedules jobs that each visit every machine, in a random order and for 1 to 9 moments, within `horizon`.
Problem job_shop(Item jobs, Item machines, Item horizon, std::uint64_t seed);

/// Tiles with L-trominoes the cells that a random packing of a square covers, less a few of its tiles.
Problem holey_board(int side, std::uint64_t seed);

/// Colours random points in the plane so that about `degree` near ones differ from each. It has a solution.
Problem map_colouring(Item points, Item degree, Item colours, std::uint64_t seed);

/// Colours a random graph.
Problem random_colouring(Item vertices, std::size_t edge_count, Item colours, std::uint64_t seed);

struct Instance {
  std::string_view name;
  std::function<Problem()> make;
  std::uint64_t solutions;  ///< Knuth's programs give the same count.
  bool held_out = false;    ///< The searches were not tuned on it.
};

std::vector<Instance> catalogue();

/// A problem whose structure or symmetry makes counting far quicker than visiting every solution.
struct StructuredInstance {
  std::string_view name;
  std::function<Problem()> make;
  std::string_view solutions;
  bool up_to_symmetry = false;  ///< Then `solutions` is the published number of classes.
};

std::vector<StructuredInstance> structured_catalogue();

/// A problem for which even one solution, or a proof of none, is hard to find.
struct DecisionInstance {
  std::string_view name;
  std::function<Problem()> make;
  bool has_solution = true;  ///< Kissat agrees, wherever it finishes.
};

std::vector<DecisionInstance> decision_catalogue();

}  // namespace dlx::problems
