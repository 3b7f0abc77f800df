#pragma once

// What moves an `Animator`: its layers and the game's adjustments. It is made on the stack whenever
// a pose or a look is wanted, and layered_pose.cpp has its work.

#include "figure/animator/animator_data.hpp"
#include "figure/pose/local_pose.hpp"

namespace anima::detail {

class LayerSource final : public ChannelSource {
 public:
  /// The animator has been steered.
  explicit LayerSource(const AnimatorData& data);

  void fill(const LocalPose& out) const override;
  void mix_looks(LookMix& mix) const override;

 private:
  const AnimatorData& data_;
};

}  // namespace anima::detail
