#pragma once

// Figures, clips and bursts as they were authored, with expressions, repeats and names resolved.
// The loader and the pack reader make them; once shared they never change, so two equal pointers
// mean an unchanged asset.

#include <anima/core/time.hpp>
#include <anima/ease/ease.hpp>
#include <anima/shape/fill.hpp>
#include <anima/shape/outline.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/model/channels.hpp"
#include "sound/voice_def.hpp"

namespace anima::detail {

/// A curve with the text that it came from, which is how a pack stores it.
struct EaseDef {
  std::string text;
  Ease ease;
  /// What `ease` borrows, if anything.
  std::shared_ptr<const std::vector<float>> storage;
};

struct KeyDef {
  float time = 0;
  float value = 0;
  /// In the clip's `eases`; shapes the approach to this key.
  std::uint32_t ease = 0;
};

struct TrackDef {
  /// A name or a pattern; empty for the root.
  std::string part;
  Channel channel = Channel::x;
  /// One or more, with rising times.
  std::vector<KeyDef> keys;
  float stagger = 0;
  bool optional = false;
};

struct CueDef {
  Time time;
  std::string name;
  bool voice = false;
  bool haptic = false;
  bool burst = false;
};

struct ClipDef {
  std::string name;
  Time duration;
  bool loop = false;
  std::vector<EaseDef> eases;
  std::vector<TrackDef> tracks;
  /// In order of time.
  std::vector<CueDef> cues;
};

struct Range {
  float low = 0;
  float high = 0;
};

struct BurstDef {
  std::string name;
  Outline outline;
  int count = 12;
  Range life{0.6f, 0.6f};
  Range speed{2, 2};
  Range spin;
  float spread = 360;
  float direction = 0;
  float gravity = 0;
  float drag = 0;
  /// With none, the figure's glow, or else white.
  std::optional<Fill> fill;
};

struct PartDef {
  std::string name;
  /// Which copy of a repeated part this is (its name then ends in `.copy`), or -1.
  int copy = -1;
  /// In the figure's `parts`, before or after this one; -1 for the root alone.
  int parent = -1;
  /// In the figure's `outlines`; -1 for a joint.
  int outline = -1;
  Fill fill;
  float x = 0;
  float y = 0;
  float rotation = 0;
  float squash = 0;
  float scale = 1;
  float opacity = 1;
  float depth = 0;
  float lag = 0;
  bool pin = false;
  bool highlight = false;
};

struct FigureDef {
  std::string name;
  std::string title;
  std::string line;
  /// These three are empty unless it is a family's member.
  std::string family;
  std::string rarity;
  std::optional<int> number;
  float pitch = 440;
  std::optional<Color> glow;
  std::vector<Outline> outlines;
  /// In file order; the first is the root.
  std::vector<PartDef> parts;
  /// The first is its idle.
  std::vector<std::shared_ptr<const ClipDef>> clips;
  std::shared_ptr<const VoiceDef> voice;
  std::shared_ptr<const HapticDef> haptic;
  std::shared_ptr<const BurstDef> burst;
};

/// Whether a track moves the part at `index`.
[[nodiscard]] bool track_matches(const TrackDef& track, const FigureDef& figure, int index);

}  // namespace anima::detail
