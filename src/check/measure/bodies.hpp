#pragma once

// The fills and strokes of one frame that can be seen at all, with what the measures need to know
// of the masks, groups and blends that they lie in.

#include <anima/render/draw_list.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "check/measure/budget.hpp"
#include "check/measure/region.hpp"

namespace anima::check {

/// It borrows from the list, until that is cleared.
class Bodies {
 public:
  explicit Bodies(const DrawList& list);

  /// Back to front. A part's fill and its stroke are two, with one `index`.
  [[nodiscard]] std::span<const DrawItem> items() const { return items_; }
  /// Whether that item hides all that lies behind what shows of it.
  [[nodiscard]] bool is_opaque(std::size_t item) const { return facts_[item].opaque; }
  [[nodiscard]] bool is_masked(std::size_t item) const { return facts_[item].mask >= 0; }

  /// What its masks leave of that item; nothing if the budget ran out. `empty` has the spacing,
  /// which must be the same in every call.
  [[nodiscard]] std::optional<Region> region_of(std::size_t item, const Region& empty,
                                                Budget& budget);

 private:
  struct Facts {
    bool opaque = false;
    /// The innermost, in `masks_`, or -1.
    int mask = -1;
  };

  struct Mask {
    const DrawStep* push = nullptr;
    int outer = -1;
    std::optional<Region> region{};
  };

  struct Lister;

  std::vector<DrawItem> items_;
  std::vector<Facts> facts_;
  std::vector<Mask> masks_;
};

}  // namespace anima::check
