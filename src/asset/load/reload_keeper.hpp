#pragma once

// Lets a live library free the figures that a reload replaces. A game may still hold things that
// point into one: a draw list its outlines and its burst's, a string view its name, a span its
// clips. Those are kept here for good, each distinct one once, so a save costs only what is new in
// it.

#include <anima/shape/path.hpp>

#include <forward_list>
#include <memory>
#include <unordered_set>

#include "library/contents.hpp"

namespace anima::detail {

/// It must outlive the library that it is given to.
class ReloadKeeper final : public Recycler {
 public:
  void keep_borrowed(FigureData& fresh, FigureData* old) override;
  void finish(Baker& baker, const std::forward_list<FigureData>& figures) override;

 private:
  /// Hashes and compares outlines by what they draw.
  struct ByShape {
    std::size_t operator()(const Outline* outline) const;
    bool operator()(const Outline* a, const Outline* b) const;
    std::size_t operator()(const Path& path) const;
    bool operator()(const Path& a, const Path& b) const;
  };

  /// The kept outline that draws the same, which `figure` is made to provide if there is none.
  const Outline* lasting(const Outline* outline, const std::shared_ptr<const FigureDef>& figure);

  std::unordered_set<const Outline*, ByShape, ByShape> outlines_;
  std::unordered_set<Path, ByShape, ByShape> paths_;
  std::forward_list<Outline> copies_;
  std::unordered_set<std::shared_ptr<const FigureDef>> figures_;
  /// The bursts and machines that one of `figures_` holds.
  std::unordered_set<const void*> held_;
  std::forward_list<std::vector<Clip>> clip_lists_;
};

}  // namespace anima::detail
