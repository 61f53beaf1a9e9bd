// Algorithm X, once for every structure.
//
// A structure supplies:
//   Node                    What it needs in order to return to a node; `children` counts those left to try.
//   settle(node)            Takes forced options, and sets `node.children`. Returns whether the chosen
//                           options are a solution. Multiplicities can give a solution children too.
//   descend(parent, child)  Takes the parent's next option, without those that it took before.
//                           The two may be the same node.
//   skip(parent)            Passes over the next option.
//   exclude(node, options)  Drops these live options from a node that has tried no child.
//   delegate(node, search)  Searches the subtree on another structure, if that is quicker.
//                           Returns whether it did.
//   list_chosen(node, out), list_live(node, out)
//   step_cycles()           The cost of a typical `descend` and `settle`.
#pragma once

#include "search/context.hpp"

namespace dlx {

template <class Structure>
class TreeSearch {
 public:
  using Node = typename Structure::Node;

  /// `run.position.chosen` holds what was chosen before `structure` took over.
  TreeSearch(Structure& structure, Run& run)
      : structure_(structure), run_(run), inherited_(run.position.chosen.size()) {}

  /// `root` is the first slot of a stack with room for the deepest path. A node's last child takes
  /// over its slot, so every slot below the current one has a child left to try.
  void explore(Node* const root) {
    Structure& structure = structure_;
    Run& run = run_;
    const Cycles step_cycles = structure.step_cycles();
    for (Node* node = root;;) {
      const bool solved = structure.settle(*node);
      if (solved) {
        if (run.report) report(*node);
        if (++run.solutions >= run.limit) return;
      } else if (node->children != 0 && structure.delegate(*node, *this)) {
        if (run.solutions >= run.limit) return;
        node->children = 0;
      }
      if (run.attentive && node->children != 0 && !consult_guide(*node, solved)) continue;
      if (node->children == 0) {
        if (watching_ != 0) leave(node);
        if (node == root) return;
        --node;
      }
      const bool guess = --node->children != 0;
      run.statistics.guesses += guess;
      run.spend(step_cycles);
      structure.descend(*node, node[guess]);
      node += guess;
    }
  }

  /// Brings `run.position.chosen` up to `node`.
  void trace(const Node& node) {
    run_.position.chosen.resize(inherited_);
    structure_.list_chosen(node, run_.position.chosen);
  }

  /// Makes `run.position` describe `node`.
  void describe(const Node& node) {
    trace(node);
    run_.position.live.clear();
    structure_.list_live(node, run_.position.live);
  }

 private:
  [[gnu::noinline]] void report(const Node& node) {
    trace(node);
    run_.spend(static_cast<Cycles>(run_.position.chosen.size()) * 10);
    if (run_.report && !run_.report()) run_.limit = 0;  // A tick may just have cleared it.
  }

  /// Returns false if the node has changed, and must be settled again. A solution never is, since it would
  /// be counted twice.
  [[gnu::noinline]] bool consult_guide(Node& node, bool solved) {
    if (!run_.sampling) describe(node);
    const std::size_t watched = run_.watched.size();
    const Selection selection = run_.guide->select(run_, node.children);
    if (!selection.useless.empty() && !solved) {
      structure_.exclude(node, selection.useless);
      return false;
    }
    if (run_.watched.size() != watched) {
      run_.watched.back() = &node;
      ++watching_;
    }
    for (std::uint32_t i = 0; i < selection.skipped; ++i) structure_.skip(node);
    node.children = selection.count;
    return true;
  }

  [[gnu::noinline]] void leave(const Node* slot) {
    for (; watching_ != 0 && run_.watched.back() == slot; --watching_) {
      run_.watched.pop_back();
      run_.guide->leave(run_);
    }
  }

  Structure& structure_;
  Run& run_;
  std::size_t inherited_;
  std::size_t watching_ = 0;  ///< How many of `run_.watched` are on this stack.
};

}  // namespace dlx
