#pragma once

// A figure, baked for posing and drawing from its definition. A `Figure` handle points at one.

#include <anima/figure/figure.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "core/features.hpp"
#include "core/stable_map.hpp"
#include "figure/model/binding.hpp"

namespace anima::detail {

/// A part's rest pose, with what is slow to work out from it.
struct Rest {
  /// From its parent's pivot to its own.
  Vec2 place;
  float rotation = 0;
  float scale = 1;
  float opacity = 1;
  /// The cosine and sine of `rotation`.
  Vec2 heading{1, 0};
  /// `scale_x` · e^squash, and `scale_y` · e^-squash.
  Vec2 stretch{1, 1};
};

/// A part that has a shape.
struct Body {
  const Outline* outline = nullptr;
  const Fill* fill = nullptr;
  std::int32_t part = 0;
};

struct Highlight {
  /// From the unit disc to the part's own space.
  Affine matrix;
  std::int32_t part = 0;
};

struct BoundClip {
  const ClipData* clip = nullptr;
  const Binding* binding = nullptr;
  /// The binding's, or longer for the channels of looks.
  Time length;
};

struct LookData;

struct FigureData {
  /// Null if none was baked; the clip's tracks are then matched as they are sampled.
  [[nodiscard]] const Binding* binding(const ClipData& clip) const {
    for (const BoundClip& known : bound) {
      if (known.clip == &clip) return known.binding;
    }
    return nullptr;
  }

  /// `clip` may be null, and then nothing matches.
  [[nodiscard]] Matcher matcher(const ClipData* clip) const {
    return clip == nullptr ? Matcher{} : Matcher{*skeleton, *clip, binding(*clip)};
  }

  [[nodiscard]] bool has_looks() const { return built_with_looks && looks != nullptr; }

  [[nodiscard]] Time length(const ClipData& clip) const;
  [[nodiscard]] Time length_with_bursts(const ClipData& clip) const;

  /// In seconds, the longest that a particle of the clip can live; zero if it throws none.
  [[nodiscard]] float burst_life(const ClipData& clip) const {
    const float own = built_with_live_sound ? clip.own_burst_life : 0;
    if (clip.burst_ticks.empty() || !def->burst) return own;
    return built_with_live_sound ? std::max(own, def->burst->life.high) : def->burst->life.high;
  }

  std::shared_ptr<const FigureDef> def;
  /// Where the texts that a `Figure` hands out are: `def`, or in a live library an earlier
  /// definition with the same texts, which no reload frees.
  const FigureDef* labels = nullptr;
  const Skeleton* skeleton = nullptr;
  /// Null for a figure whose parts have no looks. See look/look_data.hpp.
  std::shared_ptr<LookData> looks;
  std::vector<Rest> rests;
  RestTable rest_table;
  /// In order of depth.
  std::vector<Body> bodies;
  std::vector<Highlight> highlights;
  std::vector<BoundClip> bound;
  /// The unit disc, for the halo and the highlights.
  const Outline* disc = nullptr;
  float reach = 0;
  /// The library fills these in.
  std::vector<Clip> clips;
  Voice voice;
  /// The library's handle of each voice that has its name, for cues that carry their own.
  const std::map<const VoiceDef*, Voice>* voice_handles = nullptr;
};

/// Bakes figures and clips, and owns what they share. It must outlive them, and never moves.
class Baker {
 public:
  /// The same data for the same pointer.
  [[nodiscard]] const ClipData* bake(const std::shared_ptr<const ClipDef>& clip);
  [[nodiscard]] FigureData bake(const std::shared_ptr<const FigureDef>& figure);

  /// Frees each binding for which `unused(binding)` holds.
  template <class Test>
  void drop_bindings(Test unused) {
    bindings_.erase_if(unused);
  }

 private:
  const Skeleton& skeleton_for(const std::shared_ptr<const FigureDef>& figure);
  void bind_clips(FigureData& figure);

  Outline disc_;
  /// By definition; by hash, and place among those with that hash; by skeleton and clip.
  StableMap<ClipData> clips_;
  StableMap<Skeleton> skeletons_;
  StableMap<Binding> bindings_;
};

}  // namespace anima::detail
