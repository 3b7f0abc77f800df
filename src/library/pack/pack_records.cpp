#include "library/pack/pack_records.hpp"

#include <algorithm>
#include <cmath>

#include "core/new_shared.hpp"
#include "core/tuning.hpp"
#include "ease/ease_text.hpp"
#include "library/pack/live_records.hpp"
#include "library/pack/look_records.hpp"
#include "library/pack/pack_format.hpp"
#include "library/pack/pack_keys.hpp"
#include "library/schema/burst_keys.hpp"
#include "library/schema/clip_keys.hpp"
#include "library/schema/sound_keys.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"
#include "shape/untangle/untangled.hpp"
#include "sound/voice_ranges.hpp"

namespace anima::detail::pack {
namespace {

constexpr std::size_t unlimited = none;

void check_contours(Cursor& in, std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                    std::uint32_t multiple) {
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    in.require(end > begin && end % multiple == 0, "the end of a contour");
    begin = end;
  }
  in.require(begin == points.size(), "the end of a contour");
  const auto finite = [](Vec2 p) { return std::isfinite(p.x) && std::isfinite(p.y); };
  in.require(std::all_of(points.begin(), points.end(), finite), "a point",
             "is not a finite number");
}

/// Those who draw an outline trust its box and its radius.
void check_extent(Cursor& in, const Outline& outline) {
  const OutlineData& data = OutlineAccess::data(outline);
  const Bounds& box = data.bounds;
  const float slack = data.radius * 1e-3f + 1e-6f;
  const auto inside = [&](Vec2 p) {
    return p.x >= box.min.x - slack && p.x <= box.max.x + slack && p.y >= box.min.y - slack &&
           p.y <= box.max.y + slack &&
           std::max(std::abs(p.x), std::abs(p.y)) <= data.radius + slack;
  };
  const Bounds edge = data.curves.empty() ? box : bounds_under(outline, {});
  in.require(inside(box.min) && inside(box.max) && inside(edge.min) && inside(edge.max) &&
                 std::all_of(data.points.begin(), data.points.end(), inside),
             "a point", "lies outside the bounds");
}

void read_ease(Cursor& in, EaseDef& ease) {
  ease.text = in.text();
  std::vector<float> stops;
  const bool known = !EaseText(ease.text).read(&stops, ease.ease);
  in.require(known, "an ease", "is not one that this version knows");
  // Moving a vector leaves its numbers where the curve points.
  if (!stops.empty()) ease.storage = new_shared<const std::vector<float>>(std::move(stops));
}

void read_track(Cursor& in, const ClipDef& clip, std::size_t& keys_left, TrackDef& track) {
  KeyReader keys = keys_of<schema::track>(in, &track);
  keys.values();
  keys.flags();
  set_size(track.keys, in.count(12, "the number of keys", keys_left));
  keys_left -= track.keys.size();
  in.require(!track.keys.empty(), "a track", "has no keys");
  // Durations are rounded to ticks and keys' times to floats.
  const float last = static_cast<float>(clip.duration.seconds()) * 1.00001f;
  float before = -1;
  for (KeyDef& key : track.keys) {
    key.time = in.number("a key's time", 0, last);
    in.require(key.time > before, "a key's time", "does not rise");
    before = key.time;
    key.value = in.number("a key's value");
    key.ease = in.below(clip.eases.size(), "a key's ease");
  }
  if (!is_built(track.channel)) in.refuse_feature(feature_of(track.channel));
  if (built_with_morphs && is_look(track.channel)) read_track_target(in, track);
  keys.named_keys();
}

}  // namespace

Color read_color(Cursor& in) {
  const auto channel = [&] { return in.number("a colour", 0, 1); };
  return {channel(), channel(), channel(), channel()};
}

Fill read_fill(Cursor& in) {
  Fill fill;
  fill.gradient = static_cast<Gradient>(in.below(2, "a gradient's kind"));
  fill.count = static_cast<std::uint8_t>(in.below(5, "a fill's number of colours"));
  in.require(fill.count > 0, "a fill's number of colours");
  for (std::size_t i = 0; i < fill.count; ++i) fill.colors[i] = read_color(in);
  return fill;
}

Outline read_outline_link(Cursor& in, const Tables& tables) {
  const std::uint32_t index = in.below(tables.outlines.size(), "an outline's index");
  return in.ok() ? tables.outlines[index] : Outline{};
}

void read_record(Cursor& in, const Tables& /*tables*/, Outline& outline) {
  OutlineData data;
  const std::uint32_t flags = in.word();
  data.rule = bit(flags, 0) ? FillRule::evenodd : FillRule::nonzero;
  data.simple = bit(flags, 1);
  data.exact = !data.simple;
  Bounds& box = data.bounds;
  box.min = {in.number("the box"), in.number("the box")};
  box.max = {in.number("the box", box.min.x), in.number("the box", box.min.y)};
  data.radius = in.number("the radius", 0);
  data.error = in.number("the polygons' error", 0);
  data.curves = in.array<Vec2>("the number of points");
  data.curve_ends = in.array<std::uint32_t>("the number of contours");
  data.points = in.array<Vec2>("the number of points");
  data.point_ends = in.array<std::uint32_t>("the number of contours");
  check_contours(in, data.curves, data.curve_ends, 3);
  check_contours(in, data.points, data.point_ends, 1);
  in.require(data.curve_ends.size() == data.point_ends.size(), "the number of contours");
  if (!in.ok()) return;
  outline = OutlineAccess::borrow(data);
  check_extent(in, outline);
  // A build for size spares the heap, and untangles at each draw.
  if (tuned_for_crowds && data.exact && !data.points.empty() && in.ok()) {
    untangle(outline, Lifetime::long_lived);
  }
}

void read_record(Cursor& in, const Tables& /*tables*/, ClipDef& clip) {
  clip.name = in.name();
  clip.duration = in.time("the duration");
  in.require(clip.duration > Time{}, "the duration");
  KeyReader keys = keys_of<schema::clip>(in, &clip);
  keys.flags();
  read_list(in, clip.eases, 8, "the number of eases", unlimited, read_ease);
  std::size_t keys_left = max_clip_keys;
  read_list(in, clip.tracks, 32, "the number of tracks", unlimited,
            [&](Cursor& from, TrackDef& track) { read_track(from, clip, keys_left, track); });
  Time before;
  read_list(in, clip.cues, 16, "the number of cues", unlimited, [&](Cursor& from, CueDef& cue) {
    cue.time = from.time("a cue's time", clip.duration);
    from.require(cue.time >= before, "a cue", "is out of order");
    before = cue.time;
    cue.name = from.text();
    const std::uint32_t flags = from.word();
    cue.voice = bit(flags, 0);
    cue.haptic = bit(flags, 1);
    cue.burst = bit(flags, 2);
    if (bit(flags, 3)) read_signature(from, cue.signature);
    keys_of<schema::cue>(from, &cue).named_keys();
  });
  keys.named_keys();
}

void read_record(Cursor& in, const Tables& /*tables*/, VoiceDef& voice) {
  namespace ranges = voice_ranges;
  voice.name = in.name();
  KeyReader keys = keys_of<schema::voice>(in, &voice);
  const std::uint32_t flags = keys.flags();
  keys.values();
  in.require(voice.allow_fall || ranges::glide.contains(voice.glide), "the glide");
  voice.vibrato_hz = ranged(in, "the vibrato", ranges::vibrato_hz);
  voice.vibrato_cents = ranged(in, "the vibrato", ranges::vibrato_cents);
  read_list(in, voice.partials, 24, "the number of partials", max_partials,
            [](Cursor& from, PartialDef& partial) {
              KeyReader own = keys_of<schema::partial>(from, &partial);
              own.values();
              own.named_keys();
            });
  if (bit(flags, 1)) keys_of<schema::noise>(in, &voice.noise.emplace()).values();
  if (bit(flags, 2)) read_live(in, voice);
  keys.named_keys();
}

void read_record(Cursor& in, const Tables& /*tables*/, HapticDef& haptic) {
  haptic.name = in.name();
  read_list(in, haptic.pulses, 20, "the number of pulses", unlimited, [](Cursor& from, Pulse& to) {
    to = {from.time("a pulse's time"), from.number("a pulse's strength", 0, 1),
          from.time("a pulse's duration")};
  });
}

void read_record(Cursor& in, const Tables& tables, BurstDef& burst) {
  burst.name = in.name();
  const std::uint32_t flags = in.word();
  burst.outline = read_outline_link(in, tables);
  KeyReader keys = keys_of<schema::burst>(in, &burst);
  keys.values();
  if (bit(flags, 0)) burst.fill = read_fill(in);
  keys.named_keys();
}

}  // namespace anima::detail::pack
