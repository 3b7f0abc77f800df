// The kernel of vertex_kernel.cpp in vectors: a block of vertices at a time is transformed,
// coloured, and interleaved into `Vertex`es.

#include "render/mesh/vertex_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/mesh/vertex_kernel_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE || \
    HWY_TARGET == HWY_SVE_256 || HWY_TARGET == HWY_SVE2_128

namespace anima::detail::mesh::HWY_NAMESPACE {
VertexKernel target_vertex_kernel() { return write_triangles_plain; }
}  // namespace anima::detail::mesh::HWY_NAMESPACE

#else

HWY_BEFORE_NAMESPACE();
namespace anima::detail::mesh::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, block_size>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;

constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats all(float value) { return hn::Set(FloatTag(), value); }

HWY_INLINE Words level_of(Floats channel) {
  return hn::BitCast(WordTag(), hn::NearestInt(channel));
}

/// A gradient is its first colour plus, for each stretch between two stops, the change over that
/// stretch times the share of it that lies behind the vertex. So no lane looks up a stop.
template <std::size_t Stretches>
class Shader {
 public:
  HWY_INLINE explicit Shader(const Paint& paint) {
    Color last{0, 0, 0, 0};
    for (std::size_t i = 0; i <= Stretches; ++i) {
      const Color& stop = paint.stops[i];
      terms_[i] = {(stop.r - last.r) * 255, (stop.g - last.g) * 255, (stop.b - last.b) * 255,
                   (stop.a - last.a) * 255};
      last = stop;
    }
  }

  /// Red is in the low byte.
  [[nodiscard]] HWY_INLINE Words colors(Floats stop, Floats coverage) const {
    Floats r = all(terms_[0].r);
    Floats g = all(terms_[0].g);
    Floats b = all(terms_[0].b);
    Floats a = all(terms_[0].a);
    for (std::size_t i = 1; i <= Stretches; ++i) {
      Floats share = stop;
      if (i > 1) share = hn::Max(hn::Sub(share, all(static_cast<float>(i - 1))), all(0));
      if (i < Stretches) share = hn::Min(share, all(1));
      r = hn::MulAdd(share, all(terms_[i].r), r);
      g = hn::MulAdd(share, all(terms_[i].g), g);
      b = hn::MulAdd(share, all(terms_[i].b), b);
      a = hn::MulAdd(share, all(terms_[i].a), a);
    }
    return hn::Or(
        hn::Or(level_of(r), hn::ShiftLeft<8>(level_of(g))),
        hn::Or(hn::ShiftLeft<16>(level_of(b)), hn::ShiftLeft<24>(level_of(hn::Mul(a, coverage)))));
  }

 private:
  std::array<Color, Stretches + 1> terms_;
};

template <std::size_t Stretches>
void write_vertices(const Tessellation& from, const VertexTransform& transform, const Paint& paint,
                    Vertex* to) {
  static_assert(sizeof(Vertex) == 3 * sizeof(std::uint32_t));
  const Shader<Stretches> shader(paint);
  const Affine m = transform.position;
  const Affine f = transform.fringe;
  auto* words = reinterpret_cast<std::uint32_t*>(to);
  for (const VertexBlock& block : std::span(from.blocks, blocks_for(from.vertex_count))) {
    for (std::size_t lane = 0; lane < block_size; lane += lanes, words += 3 * lanes) {
      const Floats x = hn::LoadU(FloatTag(), &block.x[lane]);
      const Floats y = hn::LoadU(FloatTag(), &block.y[lane]);
      const Floats out_x = hn::LoadU(FloatTag(), &block.fringe_x[lane]);
      const Floats out_y = hn::LoadU(FloatTag(), &block.fringe_y[lane]);
      Floats across = hn::MulAdd(x, all(m.a), hn::MulAdd(y, all(m.c), all(m.e)));
      Floats down = hn::MulAdd(x, all(m.b), hn::MulAdd(y, all(m.d), all(m.f)));
      across = hn::MulAdd(out_x, all(f.a), hn::MulAdd(out_y, all(f.c), across));
      down = hn::MulAdd(out_x, all(f.b), hn::MulAdd(out_y, all(f.d), down));
      const Words colors = shader.colors(hn::LoadU(FloatTag(), &block.stop[lane]),
                                         hn::LoadU(FloatTag(), &block.coverage[lane]));
      hn::StoreInterleaved3(hn::BitCast(WordTag(), across), hn::BitCast(WordTag(), down), colors,
                            WordTag(), words);
    }
  }
}

void write_indices(const Tessellation& from, const MeshCursor& to) {
  const Words first = hn::Set(WordTag(), to.first_vertex);
  const std::uint32_t* const own = from.indices;
  std::uint32_t* const out = to.indices;
  for (std::size_t i = 0, count = from.index_count; i < count; i += lanes) {
    hn::StoreU(hn::Add(hn::LoadU(WordTag(), own + i), first), WordTag(), out + i);
  }
}

void write_triangles(const Tessellation& from, const VertexTransform& transform, const Paint& paint,
                     const MeshCursor& to) {
  static constexpr std::array by_stretches{write_vertices<0>, write_vertices<1>, write_vertices<2>,
                                           write_vertices<3>};
  by_stretches[paint.last](from, transform, paint, to.vertices);
  write_indices(from, to);
}

}  // namespace

VertexKernel target_vertex_kernel() { return write_triangles; }

}  // namespace anima::detail::mesh::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#if HWY_ONCE
namespace anima::detail::mesh {

HWY_EXPORT(target_vertex_kernel);

VertexKernel best_kernel() { return HWY_DYNAMIC_DISPATCH(target_vertex_kernel)(); }

}  // namespace anima::detail::mesh

anima::detail::VertexKernel anima::detail::best_vertex_kernel() { return mesh::best_kernel(); }
#endif
