// Knuth's Algorithm X, written once for every data structure.
//
// A structure supplies:
//   Node                    What it needs in order to return to a node; `children` counts those left to try.
//   expand(node)            Takes forced options, chooses how to branch, and sets `node.children`. Returns
//                           whether the chosen options are a solution. With multiplicities, a solution can
//                           have children too.
//   descend(parent, child)  Takes the parent's next option, and excludes those that it took before.
//                           The two may be the same node.
//   skip(parent)            Passes over the next option.
//   exclude(node, options)  Drops these live options from a node that has tried no child.
//   delegate(node, search)  Searches the subtree on another structure, if that is quicker.
//                           Returns whether it did.
//   list_chosen(node, out), list_live(node, out)
//   step_ticks()            The work of a typical `descend` and `expand`.
#pragma once

#include "search/context.hpp"
#include "util/compiler.hpp"

namespace dlx {

template <class Structure>
class TreeSearch {
 public:
  using Node = typename Structure::Node;

  /// `context.position.chosen` holds what was chosen before `structure` took over.
  TreeSearch(Structure& structure, SearchContext& context)
      : structure_(structure), context_(context), inherited_(context.position.chosen.size()) {}

  /// `root` is the first slot of a stack with room for the deepest path. A node's last child takes
  /// over its slot, so every slot below the current one has a child left to try.
  void explore(Node* const root) {
    Structure& structure = structure_;
    SearchContext& context = context_;
    const Ticks step_ticks = structure.step_ticks();
    for (Node* node = root;;) {
      const bool solved = structure.expand(*node);
      if (solved) {
        if (context.report) report(*node);
        if (++context.solutions >= context.limit) return;
      } else if (node->children != 0 && structure.delegate(*node, *this)) {
        if (context.solutions >= context.limit) return;
        node->children = 0;
      }
      if (context.hook_enabled && node->children != 0 && !call_hook(*node, solved)) continue;
      if (node->children == 0) {
        if (node == root) return;
        --node;
      }
      const bool guess = --node->children != 0;
      context.statistics.guesses += guess;
      context.spend(step_ticks);
      structure.descend(*node, node[guess]);
      node += guess;
    }
  }

  /// Updates `context.position.chosen` to be the chosen options of `node`.
  void update_chosen(const Node& node) {
    context_.position.chosen.resize(inherited_);
    structure_.list_chosen(node, context_.position.chosen);
  }

  /// Updates all of `context.position` to describe `node`.
  void update_position(const Node& node) {
    update_chosen(node);
    context_.position.live.clear();
    structure_.list_live(node, context_.position.live);
  }

 private:
  DLX_NOINLINE void report(const Node& node) {
    update_chosen(node);
    context_.spend(static_cast<Ticks>(context_.position.chosen.size()) * 10);
    if (context_.report && !context_.report()) context_.limit = 0;  // A poll may just have cleared it.
  }

  /// Returns false if the node has changed, and must be expanded again. A solution is never changed, since it
  /// would be counted twice.
  DLX_NOINLINE bool call_hook(Node& node, bool solved) {
    if (!context_.estimating) update_position(node);
    const Selection selection = context_.hook->select(context_, node.children);
    if (!selection.useless.empty() && !solved) {
      structure_.exclude(node, selection.useless);
      return false;
    }
    for (std::uint32_t i = 0; i < selection.skipped; ++i) structure_.skip(node);
    node.children = selection.count;
    return true;
  }

  Structure& structure_;
  SearchContext& context_;
  std::size_t inherited_;
};

}  // namespace dlx
