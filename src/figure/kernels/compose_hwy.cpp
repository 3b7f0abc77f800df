// The twin of `compose` in pose/compose.cpp. The local matrices are made with one node in each
// lane. Each is then put under its parent's, with one entry of the matrix in each lane.

#include "figure/kernels/figure_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "figure/kernels/compose_hwy.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "figure/kernels/pose_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

#ifndef ANIMA_POSES_IN_LANES

bool compose_nodes(const FigureData& /*figure*/, const LocalPose& /*pose*/, PartPose* /*joints*/) {
  return false;
}

#else
namespace posing {
namespace {

constexpr std::size_t longest_run = 64;

/// The local matrices of a run of nodes: a row for each entry.
struct alignas(64) Locals {
  float a[longest_run], b[longest_run], c[longest_run], d[longest_run];
  float e[longest_run], f[longest_run], opacity[longest_run];
};

HWY_INLINE void make_locals(const RestRows& rest, const LocalPose& pose, std::size_t n,
                            Locals& out) {
  const auto moved = [&](Channel channel) HWY_ATTR { return hn::LoadU(d, pose.row(channel) + n); };
  const auto at_rest = [&](const float* row)
                           HWY_ATTR { return hn::Load(d, row + n % widest_vector); };
  const auto store = [&](Floats value, float* row)
                         HWY_ATTR { hn::Store(value, d, row + n % longest_run); };
  const Point heading = heading_lanes(at_rest(rest.rotation) + moved(Channel::rotation));
  const Floats stretch = stretch_lanes(moved(Channel::squash));
  const Floats width = at_rest(rest.width) * moved(Channel::scale) * stretch;
  const Floats height = at_rest(rest.height) * moved(Channel::scale) / stretch;
  store(heading.x * width, out.a);
  store(heading.y * width, out.b);
  store(hn::Neg(heading.y) * height, out.c);
  store(heading.x * height, out.d);
  store(at_rest(rest.x) + moved(Channel::x), out.e);
  store(at_rest(rest.y) + moved(Channel::y), out.f);
  store(between(at_rest(rest.opacity) * moved(Channel::opacity), 0, 1), out.opacity);
}

/// A matrix is three columns of two floats, and each is loaded as it was stored, so that a child
/// need not wait for its parent to reach the cache.
HWY_INLINE void put_under(const PartPose& parent, const Locals& locals, std::size_t i,
                          PartPose& out) {
  constexpr hn::CappedTag<float, 2> two;
  const auto across = hn::LoadU(two, &parent.matrix.a);
  const auto down = hn::LoadU(two, &parent.matrix.c);
  const auto origin = hn::LoadU(two, &parent.matrix.e);
  const auto entry = [&](const float* row) HWY_ATTR { return hn::Set(two, row[i]); };
  const float opacity = parent.opacity * locals.opacity[i];
  hn::StoreU(hn::MulAdd(across, entry(locals.a), down * entry(locals.b)), two, &out.matrix.a);
  hn::StoreU(hn::MulAdd(across, entry(locals.c), down * entry(locals.d)), two, &out.matrix.c);
  hn::StoreU(hn::MulAdd(across, entry(locals.e), down * entry(locals.f)) + origin, two,
             &out.matrix.e);
  out.opacity = opacity;
}

}  // namespace
}  // namespace posing

bool compose_nodes(const FigureData& figure, const LocalPose& pose, PartPose* joints) {
  static constexpr PartPose above_root;
  const PoseNode* const nodes = pose.nodes.data();
  posing::Locals locals;
  for (std::size_t first = 0; first < pose.nodes.size(); first += posing::longest_run) {
    const std::size_t end = std::min(first + posing::longest_run, pose.nodes.size());
    for (std::size_t n = first; n < end; n += posing::lanes) {
      posing::make_locals(figure.rest_table[n / widest_vector], pose, n, locals);
    }
    for (std::size_t n = first; n < end; ++n) {
      const int parent = nodes[n].parent_joint;
      posing::put_under(parent < 0 ? above_root : joints[parent], locals, n - first,
                        joints[nodes[n].joint]);
    }
  }
  return true;
}

#endif

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(compose_nodes);

bool compose_in_lanes(const FigureData& figure, const LocalPose& pose, PartPose* joints) {
  return !figure.rest_table.empty() && HWY_DYNAMIC_DISPATCH(compose_nodes)(figure, pose, joints);
}

}  // namespace anima::detail
#endif
