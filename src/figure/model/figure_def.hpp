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
#include "figure/model/machine_def.hpp"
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
  /// Reduce Motion leaves it alone.
  bool essential = false;
  /// The N of a channel such as `gradient.stop.N`.
  std::uint8_t stop = 0;
  /// The NAME of `form.NAME` or `paint.NAME`, folded as a key is.
  std::string target{};
  /// On a channel of colours, a key's `value` is a place in this. No two are the same.
  std::vector<Color> colors{};
};

struct CueDef {
  Time time;
  std::string name;
  bool voice = false;
  bool haptic = false;
  bool burst = false;
  /// Null if it plays only the figure's own.
  std::shared_ptr<const Signature> signature{};
};

struct ClipDef {
  std::string name;
  Time duration;
  bool loop = false;
  std::vector<EaseDef> eases;
  std::vector<TrackDef> tracks;
  /// In order of time.
  std::vector<CueDef> cues;
  /// Reduce Motion leaves all its tracks alone.
  bool essential = false;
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
  /// `space = "world"`: an animator's particles stay where they were thrown.
  bool world_space = false;
};

struct SwayDef {
  /// In seconds, from 0.02 to 60.
  float period = 0.5f;
  /// The damping ratio, from 0 to 10.
  float damping = 0.3f;
  /// In degrees, from 0 to 180.
  float limit = 60;
};

struct PartDef {
  std::string name;
  /// Which copy of a repeated part this is (its name then ends in `.copy`), or -1.
  int copy = -1;
  /// In the figure's `parts`, before or after this one; -1 for the root alone.
  int parent = -1;
  /// In the figure's `outlines`; -1 for a joint.
  int outline = -1;
  /// In the figure's `looks`; -1 for a part that has only the keys which are here.
  int look = -1;
  /// With a placed gradient, the nearest to it. With `fill = "none"`, its stroke's.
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
  std::optional<SwayDef> sway;
};

enum class ConstraintKind : std::uint8_t { aim, ik };

/// A `Player` solves constraints on the stack, which these keep small. An aim turns one part, and
/// an IK constraint as many as its `chain`.
inline constexpr int max_ik_chain = 16;
inline constexpr int max_constraint_turns = 64;

struct ConstraintDef {
  /// Unique in the figure, or empty.
  std::string name;
  ConstraintKind kind = ConstraintKind::aim;
  /// In the figure's `parts`. The target is no part that this turns, nor a descendant of one.
  int part = 0;
  int target = 0;
  /// From 0 to 1.
  float weight = 1;
  /// Aim: degrees clockwise from the part's up.
  float axis = 0;
  /// Aim: degrees from where the clips have it; low ≤ high, within ±180.
  Range limit{-180, 180};
  /// IK: from 1 to `max_ik_chain`, and no more than the part has ancestors.
  int chain = 2;
  bool clockwise = true;
};

/// One place where a paint gives a figure its colour.
struct PaintUse {
  /// In the figure's `paints`.
  std::uint32_t paint = 0;
  /// In the figure's `parts`, or -1 for its glow.
  std::int32_t part = 0;
  /// Which colour of the part's gradient it is, or -1 for the whole fill.
  std::int32_t stop = -1;
};

struct LookDefs;
struct TextParts;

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
  /// Every clip that it names is in `clips`, after those that the figure lists.
  std::shared_ptr<const MachineDef> machine;
  /// In file order.
  std::vector<ConstraintDef> constraints;
  /// The names of its paints, which match whatever the case of their ASCII letters. `set_paint`
  /// works the same from TOML and from a pack, yet a pack whose figures only have paints stays
  /// readable by a runtime of format 1.
  std::vector<std::string> paints;
  /// In order of part. Where one paint is made of another, the inner one comes first.
  std::vector<PaintUse> paint_uses;
  /// Null if no part has a look. See look/look_def.hpp.
  std::shared_ptr<const LookDefs> looks;
  /// The parts whose text a game may set; null if there are none.
  std::shared_ptr<const TextParts> texts;
};

/// Whether a track's `part` names the part at `index`.
[[nodiscard]] bool track_matches(const TrackDef& track, const FigureDef& figure, int index);

}  // namespace anima::detail
