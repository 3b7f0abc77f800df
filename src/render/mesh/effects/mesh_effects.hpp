#pragma once

// Takes a list, with its masks, groups, blends and placed gradients, to a `MeshWriter`. A group is
// approximate: each of its items fades and blends by itself.

#include <anima/render/mesh.hpp>

#include <vector>

#include "render/list/traversal.hpp"
#include "render/mesh/effects/gradient_bands.hpp"
#include "render/mesh/effects/mask_cutter.hpp"
#include "render/mesh/mesh_writer.hpp"

namespace anima::detail {

class MeshEffects {
 public:
  /// Adds the list to a writer that has begun, and replaces `batches`.
  void write(const DrawList& list, MeshWriter& writer, std::vector<MeshBatch>& batches);

 private:
  /// What the masks and groups around an item do to it.
  struct Context {
    float fade = 1;
    BlendMode blend = BlendMode::normal;
    bool masked = false;
  };

  void write(const ListRange& range, const Context& context);
  void write(DrawItem item, const PlacedGradient* gradient, const Context& context);
  void write_banded(const DrawItem& item, const PlacedGradient& gradient, bool masked);
  [[nodiscard]] Contours contours_of(const DrawItem& item, bool masked);
  /// Ends the batch in hand if it has another blend.
  void set_blend(BlendMode blend);
  void end_batch();

  MeshWriter* writer_ = nullptr;
  std::vector<MeshBatch>* batches_ = nullptr;
  MeshBatch batch_;
  std::size_t first_vertex_ = 0;
  MaskCutter masks_;
  GradientBands bands_;
  Placer placer_;
  Tessellator tessellator_;
};

}  // namespace anima::detail
