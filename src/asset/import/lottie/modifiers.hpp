#pragma once

// A curve as a fill or a stroke finds it: inside groups, and under the trims and rounded corners
// that follow it in the layer. The format trims a stroke by itself; a fill's outline is cut here.

#include <cstddef>
#include <map>
#include <vector>

#include "asset/import/lottie/morph.hpp"

namespace anima::detail::art::lottie {

struct ModifiedCurve;

/// One trim, and all the curves that it reaches.
struct TrimmedSet {
  const Trim* trim = nullptr;
  /// The last of the file comes first.
  std::vector<const ModifiedCurve*> members{};
  /// By frame: the length of the members from each one on, and then 0.
  mutable std::map<double, std::vector<double>> lengths{};
};

struct ModifiedCurve {
  struct Membership {
    const TrimmedSet* set;
    std::size_t index;
  };

  const Curve* curve = nullptr;
  /// All three lists are from the outermost in.
  std::vector<const Placing*> groups{};
  std::vector<const Rounding*> roundings{};
  std::vector<Membership> trims{};
};

/// The curves as one outline, in the units of the group that is `depth` levels into the layer.
/// With `cut` it is trimmed; without `centred`, each curve lies about its origin.
struct Gathering {
  std::span<const ModifiedCurve* const> curves;
  std::size_t depth = 0;
  bool cut = false;
  bool centred = true;
};

[[nodiscard]] Morphing outline_of(const Gathering& gathering, const Timeline& timeline);

/// Whether one part's `trim` can do for all of them, or they have none.
[[nodiscard]] bool trim_as_one(std::span<const ModifiedCurve* const> curves);

/// For curves that do: the share of their length, end to end, that is left.
[[nodiscard]] Trim trim_of(std::span<const ModifiedCurve* const> curves, const Timeline& timeline);

}  // namespace anima::detail::art::lottie
