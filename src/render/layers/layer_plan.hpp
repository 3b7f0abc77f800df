#pragma once

// Works out, once for each draw, which pixels each mask and group of a list can change, and the
// cheapest way to draw it. None of that depends on the band, so bands agree.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/list/traversal.hpp"
#include "render/raster/coverage.hpp"

namespace anima::detail {

struct Layer {
  enum class Way : std::uint8_t {
    /// Its contents are drawn as if they were not in it. If it fades, they are one item.
    direct,
    /// The same, within its box.
    cropped,
    /// Its contents are drawn over the pixels, and what was there is mixed back in: by the mask, or
    /// evenly. So a blend within a mask still meets what is behind the mask.
    masked,
    faded,
    /// Its contents are drawn on clear pixels, which are then blended in.
    isolated,
  };

  PixelBox box;
  Way way = Way::direct;
};

/// The pixels of `within` that a painted item may touch.
[[nodiscard]] PixelBox pixels_of(const DrawItem& item, const PixelBox& within);

class LayerPlan {
 public:
  /// False if the list is no more than its items say.
  bool make(const DrawList& list, int width, int height);

  /// For a push among the list's steps.
  [[nodiscard]] const Layer& of(const DrawStep& push) const { return layers_[number_of(push)]; }
  /// Of the whole list.
  [[nodiscard]] const PixelBox& box() const { return box_; }
  /// Whether any layer is isolated, or any item blended.
  [[nodiscard]] bool blends() const { return blends_; }

 private:
  struct Contents {
    void add(const PixelBox& pixels, std::size_t items, bool blended);

    PixelBox box;
    std::size_t count = 0;
    /// Something in it meets what is behind by a blend that is not normal.
    bool blends = false;
  };

  [[nodiscard]] std::size_t number_of(const DrawStep& push) const {
    return static_cast<std::size_t>(&push - first_step_);
  }
  Contents measure(const ListRange& range, const PixelBox& within);
  Contents plan_mask(const DrawStep& push, const ListRange& inside, PixelBox within);
  Contents plan_group(const DrawStep& push, const ListRange& inside, const PixelBox& within);

  std::vector<Layer> layers_;
  const DrawStep* first_step_ = nullptr;
  PixelBox box_;
  bool blends_ = false;
};

}  // namespace anima::detail
