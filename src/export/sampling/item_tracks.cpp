#include "export/sampling/item_tracks.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/limits.hpp"
#include "export/sampling/paint_order.hpp"
#include "render/list/traversal.hpp"
#include "shape/outline_access.hpp"

namespace anima::exports {
namespace {

using detail::OutlineAccess;

bool same_structure(const Outline& a, const Outline& b) {
  return a.rule() == b.rule() &&
         std::ranges::equal(OutlineAccess::data(a).curve_ends, OutlineAccess::data(b).curve_ends);
}

/// By their bytes, which is quick enough to do for every outline in every sample.
bool same_edge(const Outline& a, const Outline& b) {
  const std::span<const Vec2> ours = OutlineAccess::data(a).curves;
  const std::span<const Vec2> theirs = OutlineAccess::data(b).curves;
  return same_structure(a, b) &&
         // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign only costs a copy.
         (ours.empty() || std::memcmp(ours.data(), theirs.data(), ours.size_bytes()) == 0);
}

/// With what means nothing cleared, so that fills that look the same are equal.
Fill normalised(const Fill& fill) {
  Fill plain;
  plain.count = std::clamp<std::uint8_t>(fill.count, 1, 4);
  std::copy_n(fill.colors.begin(), plain.count, plain.colors.begin());
  if (plain.count > 1) plain.gradient = fill.gradient;
  return plain;
}

/// One copy of each outline that is drawn. An address names an outline only within one sample: by
/// the next, the list's arena or the scene may have put another there.
class OutlineCopies {
 public:
  const std::shared_ptr<const Outline>& of(const Outline& outline, std::size_t sample) {
    Copy& copy = copies_[&outline];
    if (!copy.outline || (copy.checked != sample && !same_edge(*copy.outline, outline))) {
      copy.outline = std::make_shared<Outline>(OutlineAccess::copy(OutlineAccess::data(outline)));
    }
    copy.checked = sample;
    return copy.outline;
  }

 private:
  struct Copy {
    std::shared_ptr<const Outline> outline;
    /// The last sample in which the original was found to be equal.
    std::size_t checked = 0;
  };

  std::unordered_map<const Outline*, Copy> copies_;
};

/// Records one list after another into tracks.
class Recorder {
 public:
  explicit Recorder(std::size_t samples) : samples_(samples) {}

  /// False once the tracks have passed `max_track_samples`.
  bool add(const DrawList& list) {
    std::size_t position = 0;
    frontmost_ = 0;
    order_.begin_frame();
    detail::for_each_painted(list, [&](const DrawItem& item) {
      if (cost_ > max_track_samples) return;
      const Fill fill = normalised(item.fill);
      const std::size_t track = track_for(item, fill);
      record(tracks_[track], cursors_[track].next, item, fill);
      cursors_[track] = {sample_ + 1, position++};
      order_.add(track);
    });
    ++sample_;
    return cost_ <= max_track_samples;
  }

  std::vector<ItemTrack> back_to_front() {
    std::vector<ItemTrack> sorted;
    sorted.reserve(tracks_.size());
    for (const std::size_t track : order_.back_to_front()) {
      if (cursors_[track].next < samples_) tracks_[track].opacity.set(cursors_[track].next, 0);
      sorted.push_back(std::move(tracks_[track]));
    }
    return sorted;
  }

 private:
  /// Where a track was last drawn.
  struct Cursor {
    /// The sample after that one.
    std::size_t next = 0;
    /// Among that sample's items.
    std::size_t position = 0;
  };

  /// The tracks of one role and index. A game's own items all have the same.
  struct Namesakes {
    std::vector<std::size_t> tracks;
    /// So many at the start of `tracks` are known to be drawn already in the sample `sample`.
    std::size_t drawn = 0;
    std::size_t sample = 0;
  };

  [[nodiscard]] bool is_drawn(std::size_t track) const { return cursors_[track].next > sample_; }

  [[nodiscard]] bool can_continue(std::size_t track, const DrawItem& item, const Fill& fill) const {
    const Fill& last = tracks_[track].fill.stored().back();
    return !is_drawn(track) && last.count == fill.count && last.gradient == fill.gradient &&
           same_structure(*tracks_[track].outline.stored().back(), *item.outline);
  }

  /// Whether a body was behind one, in the sample before, that it is now in front of.
  bool has_overtaken(std::size_t track) {
    const Cursor& cursor = cursors_[track];
    if (tracks_[track].role != DrawItem::Role::body || cursor.next != sample_) return false;
    frontmost_ = std::max(frontmost_, cursor.position);
    return cursor.position < frontmost_;
  }

  std::size_t track_for(const DrawItem& item, const Fill& fill) {
    const auto name = static_cast<std::uint64_t>(item.role) << 32U | std::uint32_t(item.index);
    auto& [tracks, drawn, sample] = by_name_[name];
    if (std::exchange(sample, sample_) != sample_) drawn = 0;
    while (drawn < tracks.size() && is_drawn(tracks[drawn])) ++drawn;
    std::size_t at = drawn;
    while (at < tracks.size() && !can_continue(tracks[at], item, fill)) ++at;
    if (at == tracks.size()) {
      tracks.emplace_back();
    } else if (!has_overtaken(tracks[at])) {
      return tracks[at];
    }
    tracks[at] = tracks_.size();
    tracks_.push_back({.role = item.role, .index = item.index});
    cursors_.emplace_back();
    cost_ += static_cast<std::int64_t>(samples_);
    return tracks[at];
  }

  /// The track was hidden from the sample `since` until the present one.
  void record(ItemTrack& track, std::size_t since, const DrawItem& item, const Fill& fill) {
    if (since < sample_) {
      track.opacity.set(since, 0);
      track.opacity.set(sample_ - 1, 0);
    }
    track.opacity.set(sample_, item.opacity);
    track.matrix.set(sample_, item.matrix);
    cost_ += fill_sample_cost * set(track.fill, fill);

    const std::shared_ptr<const Outline>& outline = outlines_.of(*item.outline, sample_);
    const std::shared_ptr<const Outline> last = since == 0 ? outline : track.outline[sample_];
    const auto points = static_cast<std::int64_t>(OutlineAccess::data(*outline).curves.size());
    const bool same = last == outline || same_edge(*last, *outline);
    cost_ += point_sample_cost * points * set(track.outline, same ? last : outline);
  }

  /// Returns how many values a change made the series store.
  template <class Value>
  std::int64_t set(Series<Value>& series, const Value& value) const {
    const std::size_t before = std::max<std::size_t>(series.stored().size(), 1);
    series.set(sample_, value);
    return static_cast<std::int64_t>(series.stored().size() - before);
  }

  std::size_t samples_;
  std::size_t sample_ = 0;
  /// In the units of `max_track_samples`.
  std::int64_t cost_ = 0;
  /// The greatest position, in the sample before, of the bodies drawn so far in this one.
  std::size_t frontmost_ = 0;
  std::vector<ItemTrack> tracks_;
  std::vector<Cursor> cursors_;
  std::unordered_map<std::uint64_t, Namesakes> by_name_;
  OutlineCopies outlines_;
  PaintOrder order_;
};

}  // namespace

float ItemTrack::radius() const {
  float most = 0;
  for (const auto& each : outline.stored())
    most = std::max(most, OutlineAccess::data(*each).radius);
  return most;
}

Result<std::vector<ItemTrack>> item_tracks(const Scene& scene, std::span<const Time> times,
                                           const Placement& placement) {
  Recorder recorder{times.size()};
  DrawList list;
  for (const Time time : times) {
    scene.draw(list, time, placement);
    if (!recorder.add(list)) {
      return Error("figure " + detail::in_quotes(scene.figure.name()) +
                   " has too many shapes for so long a clip: shapes times frames are limited to " +
                   grouped(max_track_samples));
    }
  }
  return recorder.back_to_front();
}

}  // namespace anima::exports
