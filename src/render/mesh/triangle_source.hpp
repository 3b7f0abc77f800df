#pragma once

// Finds the triangles for each item of a mesh: in the cache if it can, and otherwise by cutting
// them. The vertex kernel comes next.

#include "render/mesh/outline_identity.hpp"
#include "render/mesh/tessellation_cache.hpp"
#include "render/mesh/tessellator.hpp"
#include "render/mesh/vertex_kernel.hpp"

namespace anima::detail {

struct PlacedTriangles {
  Tessellation tessellation;
  VertexTransform transform{};
};

/// An item on its way into a mesh.
struct Lookup {
  enum class Kind : std::uint8_t { uncached, glow, level };

  explicit Lookup(const DrawItem& painted) : item(&painted), paint(painted) {}

  const DrawItem* item;
  Paint paint;
  Kind kind = Kind::uncached;
  TessellationKey key;
  TessellationCache::Hint hint;
};

/// Items go through in batches, so that their waits for memory overlap.
/// A build for size has no cache, and cuts every item anew.
class TriangleSource {
 public:
  void begin_build(std::size_t item_count);
  void end_build();

  /// Works out which triangles each item needs.
  void prepare(std::span<Lookup> batch, const MeshQuality& quality);
  void prefetch(const Lookup& lookup) const;
  /// Valid until the next call.
  [[nodiscard]] PlacedTriangles triangles_of(Lookup& lookup, const Bounds& clip,
                                             const MeshQuality& quality);

 private:
  void choose_key(Lookup& lookup, const MeshQuality& quality);
  [[nodiscard]] PlacedTriangles glow(const Lookup& lookup);
  /// Null if the cache has no room.
  [[nodiscard]] const TessellationCache::Entry* at_level(Lookup& lookup,
                                                         const MeshQuality& quality);

  Tessellator tessellator_;
  OutlineIdentities identities_;
  TessellationCache cache_;
};

}  // namespace anima::detail
