#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

#include "asset/diagnostics/limits.hpp"
#include "asset/read/read_channel.hpp"
#include "asset/read/read_definitions.hpp"
#include "asset/read/read_signature.hpp"
#include "asset/read/read_waivers.hpp"
#include "asset/table/bound_keys.hpp"
#include "core/text.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/schema/clip_keys.hpp"

namespace anima::detail {
namespace {

constexpr std::string_view default_ease = "in_out_quad";

class ClipReader {
 public:
  ClipReader(const Field& field, ClipDef& clip)
      : table_(field, schema::clip, "a clip"), clip_(clip) {}

  void read() {
    clip_.name = table_.take_name();
    duration_ = table_["duration"].number().value_or(Allowed::largest);
    clip_.duration = seconds(duration_);
    read_bound_keys(table_, &clip_);
    read_waivers(table_);
    for (const Field& track : table_["track"].tables()) clip_.tracks.push_back(read_track(track));
    for (const Field& cue : table_["cue"].tables()) clip_.cues.push_back(read_cue(cue));
    sort_stably(clip_.cues, [](const CueDef& a, const CueDef& b) { return a.time < b.time; });
    table_.finish();
  }

 private:
  TrackDef read_track(const Field& field) {
    Table table(field, schema::track, "a track of " + table_.subject());
    TrackDef track;
    const bool known = read_channel(table["channel"], track);
    if (known && !is_built(track.channel)) {
      warn_of_missing_feature(table["channel"], feature_of(track.channel));
    }
    read_bound_keys(table, &track);
    for (const std::string_view key : {"part", "stagger"}) {
      if (track.channel != Channel::paint || !table.origin()[key]) continue;
      table[key].fault("cannot be given: a paint belongs to the whole figure");
    }
    colors_.clear();
    read_keys(table["keys"], known, track);
    table.finish();
    return track;
  }

  /// A colour is entered in the track's `colors`, and its place there is the value.
  float read_value(const Field& field, TrackDef& track) {
    if (!info_of(track.channel).is_color) {
      return static_cast<float>(field.number(values_of(track.channel)).value_or(0));
    }
    Color color;
    if (!field.is(Node::Kind::text)) {
      field.mismatch("a colour in quotes", "write it like \"#f4d98a\" or \"tomato\"");
    } else if (const Result<Color> parsed = parse_color(*field.text())) {
      color = *parsed;
    } else {
      field.fault(parsed.error());
    }
    const auto [known, added] =
        colors_.try_emplace({color.r, color.g, color.b, color.a}, track.colors.size());
    if (added) track.colors.push_back(color);
    return static_cast<float>(known->second);
  }

  /// Unless the channel is `known`, there is no telling whether a colour in quotes is at fault.
  void read_keys(const Field& field, bool known, TrackDef& track) {
    if (keys_ > max_clip_keys) return;
    const std::vector<Field> rows = field.rows("[time, value]");
    keys_ += rows.size();
    if (keys_ > max_clip_keys) {
      return table_.fault("is over the limit of " + spell_count(max_clip_keys) + " keys a clip");
    }
    track.keys.reserve(rows.size());
    for (const Field& row : rows) {
      const std::vector<Field> key = row.tuple(2, 3, "[time, value] or [time, value, \"ease\"]");
      if (key.empty()) continue;
      if (key.size() == 3 && !key[2].is(Node::Kind::text)) {
        key[2].as("an ease").mismatch("text in quotes", row.comma_hint());
        continue;
      }
      const std::optional<double> time = read_time(key[0].as("a time"));
      const bool in_doubt = !known && key[1].is(Node::Kind::text);
      const KeyDef read{
          static_cast<float>(time.value_or(0)),
          in_doubt ? 0 : read_value(key[1].as("a value"), track),
          key.size() == 3 ? ease_index(*key[2].text(), key[2]) : ease_index(default_ease, row)};
      if (!time) continue;
      if (!track.keys.empty() && read.time <= track.keys.back().time) {
        key[0].as("times").fault("must rise, and " + spell_number(*time) + " follows " +
                                 spell_number(track.keys.back().time));
      }
      track.keys.push_back(read);
    }
  }

  [[nodiscard]] std::optional<double> read_time(const Field& field) const {
    const std::optional<double> time = field.number(not_negative);
    if (!time) return time;
    const std::optional<double> inside = admit({.low = 0, .high = duration_}, *time);
    if (!inside) {
      field.fault("is " + spell_number(*time) + ", past the clip's duration of " +
                  spell_number(duration_));
    }
    return inside;
  }

  std::uint32_t ease_index(std::string_view text, const Field& written) {
    if (const auto known = eases_.find(text); known != eases_.end()) return known->second;
    if (written.report().full()) return 0;
    std::vector<float> stops;
    const Result<Ease> ease = parse_ease(text, stops);
    if (!ease) {
      written.fault(ease.error());
      return 0;
    }
    EaseDef& added = clip_.eases.emplace_back(EaseDef{to_lower(trim(text)), *ease, {}});
    // Moving a vector leaves its numbers where the curve points.
    if (!stops.empty())
      added.storage = std::make_shared<const std::vector<float>>(std::move(stops));
    return eases_[text] = static_cast<std::uint32_t>(clip_.eases.size() - 1);
  }

  CueDef read_cue(const Field& field) {
    // In the order of `schema::signatures`.
    constexpr std::array flags{&CueDef::voice, &CueDef::haptic, &CueDef::burst};
    Table table(field, schema::cue, "a cue of " + table_.subject());
    CueDef cue;
    cue.time = std::min(seconds(read_time(table["time"]).value_or(0)), clip_.duration);
    const Field play = table["play"].as("signature");
    const Origin written = table.origin();
    const bool plays = play.origin() || written["voice"] || written["haptic"] || written["burst"];
    cue.name = (plays ? table["name"] : table.required("name")).name();
    for (const Field& item : play.items()) {
      if (const std::optional<std::size_t> which = item.word()) cue.*flags[*which] = true;
    }
    read_signature(table, cue);
    read_bound_keys(table, &cue);
    table.finish();
    return cue;
  }

  Table table_;
  ClipDef& clip_;
  double duration_ = 0;
  std::size_t keys_ = 0;
  std::unordered_map<std::string_view, std::uint32_t> eases_;
  /// Of the track that is being read.
  std::map<std::array<float, 4>, std::size_t> colors_;
};

}  // namespace

void read_asset(const Field& field, ClipDef& clip, Cost& /*cost*/) {
  ClipReader(field, clip).read();
}

}  // namespace anima::detail
