// The benchmarks of posing. The argument names one.

#include <string_view>

#include "measure.hpp"
#include "rig.hpp"

int main(int count, char** arguments) {
  using namespace anima::bench;
  const std::string_view name = count > 1 ? arguments[1] : "pose";
  if (name == "pose") {
    race_crowd();
  } else if (name == "pose_fade") {
    race_fading_crowd();
  } else if (name == "animator") {
    race_animators();
  } else {
    require(name == "pose_one", "the benchmark is pose, pose_one, pose_fade or animator");
    race_lone_figures();
  }
}
