#include "figure/pose/sample.hpp"

#include "figure/kernels/figure_kernels.hpp"

namespace anima::detail {
namespace {

void sample_node(const ClipSample& clip, const LocalPose& out, std::size_t n) {
  const ClipData& data = *clip.tracks.clip();
  unsigned keyed = 0;
  clip.tracks.for_each_track(
      out.nodes[n].part, out.nodes[n].delay, [&](const Track& track, Time late) {
        const Curve& curve = track.curve(clip.reduced);
        if (curve.keys.empty()) return;
        const Time time = clip.time - late;
        float value = data.value(curve, data.wrap(time));
        if (clip.unwinds && curve.spin != 0) {
          // A Cortex-M7 would link 500 bytes to make a float of 64 bits.
          value += curve.spin * static_cast<float>(static_cast<double>(data.lap(time)));
        }
        const unsigned bit = 1U << static_cast<unsigned>(track.channel);
        float& sum = out.row(track.channel)[n];
        sum = (keyed & bit) == 0 ? value : multiplies(track.channel) ? sum * value : sum + value;
        keyed |= bit;
      });
}

}  // namespace

void sample(const FigureData& figure, const ClipSample& clip, const LocalPose& out) {
  const ClipData* data = clip.tracks.clip();
  if (data == nullptr) return;
  const Binding* binding = clip.tracks.binding();
  const bool whole = out.nodes.data() == figure.skeleton->nodes.data();
  const bool as_tabulated = binding != nullptr && !clip.reduced && !(clip.unwinds && data->spins);
  if (whole && as_tabulated && sample_in_lanes(*data, *binding, data->wrap(clip.time), out)) return;
  for (std::size_t n = 0; n < out.nodes.size(); ++n) sample_node(clip, out, n);
}

}  // namespace anima::detail
