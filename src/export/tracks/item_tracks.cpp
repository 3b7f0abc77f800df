#include "export/tracks/item_tracks.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/limits.hpp"
#include "export/tracks/paint_order.hpp"
#include "render/list/traversal.hpp"

namespace anima::exports {
namespace {

using Role = DrawItem::Role;

/// What the recorders of one scene's groups share.
struct SharedState {
  std::size_t samples = 0;
  /// The one that is being recorded.
  std::size_t sample = 0;
  /// In the units of `max_track_samples`.
  std::int64_t cost = 0;
  ItemReader reader{};

  [[nodiscard]] bool over_limit() const { return cost > max_track_samples; }
};

bool can_mix(const StrokeSample& a, const StrokeSample& b) {
  // A trim that is written as dashes cannot become the whole of a closed contour, with its join.
  return a.cap == b.cap && a.join == b.join && a.miter_limit == b.miter_limit &&
         a.dash.size() == b.dash.size() && a.trimmed() == b.trimmed();
}

bool can_mix(const GradientSample& a, const GradientSample& b) {
  return a.kind == b.kind && a.stops.size() == b.stops.size();
}

template <class Value>
bool can_mix(const Series<Value>& series, const std::optional<Value>& next) {
  return next ? !series.empty() && can_mix(series.stored().back(), *next) : series.empty();
}

bool can_mix(const ItemTrack& track, const ItemSample& next) {
  const Fill& fill = track.fill.stored().back();
  return fill.count == next.fill.count && fill.gradient == next.fill.gradient &&
         can_mix(track.gradient, next.gradient) && can_mix(track.stroke, next.stroke) &&
         track.outline.stored().back()->pairs_with(*next.outline);
}

/// What each sample of the tracks that trims.hpp may make of this item will cost.
std::int64_t cost_of_pieces(const ItemSample& item) {
  if (!item.stroke || !item.stroke->trimmed()) return 0;
  const std::int64_t cut_points = item.stroke->dash.empty() ? 0 : std::ssize(item.outline->points);
  return 2 * (std::ssize(item.outline->ends) + cut_points);
}

/// A mask in a draw list leaves what it cuts to blend with all that is behind, but in the formats
/// it makes a picture of its own. So a layer that blends gets the mask to itself, and the result
/// takes the blend.
void add_masked(ItemTrack group, std::vector<ItemTrack>& tracks) {
  bool in_run = false;
  for (ItemTrack& layer : std::exchange(group.layers, {})) {
    const BlendMode blend = std::exchange(layer.blend, BlendMode::normal);
    if (blend != BlendMode::normal) {
      tracks.push_back({.index = layer.index, .blend = blend, .opacity = group.opacity});
      tracks.back().layers.emplace_back(group).layers.push_back(std::move(layer));
    } else {
      if (!in_run) tracks.push_back(group);
      tracks.back().layers.push_back(std::move(layer));
    }
    in_run = blend == BlendMode::normal;
  }
}

/// Records what a list, a group or a mask holds, one sample after another.
class Recorder {
 public:
  explicit Recorder(SharedState& shared) : shared_(&shared) {}

  void add(const detail::ListRange& range) {
    order_.begin_frame();
    range.for_each_child(
        [&](std::span<const DrawItem> items) {
          for (const DrawItem& item : items) add_item(item, {});
        },
        [&](const DrawItem& item, const DrawStep& step) { add_item(item, step); },
        [&](const DrawStep& push, const detail::ListRange& inside) { add_group(push, inside); },
        true);
  }

  std::vector<ItemTrack> back_to_front() {
    std::vector<ItemTrack> sorted;
    sorted.reserve(entries_.size());
    for (const std::size_t number : order_.back_to_front()) {
      auto& [track, next, inside, mask] = entries_[number];
      if (inside) track.layers = inside->back_to_front();
      if (inside && track.layers.empty()) continue;
      if (!inside && next < shared_->samples) track.opacity.set(next, 0);
      if (mask) {
        track.mask = std::make_shared<std::vector<ItemTrack>>(mask->back_to_front());
        add_masked(std::move(track), sorted);
      } else {
        sorted.push_back(std::move(track));
      }
    }
    return sorted;
  }

 private:
  struct Entry {
    ItemTrack track{};
    /// The sample after the last in which it was drawn.
    std::size_t next = 0;
    /// Of a group.
    std::unique_ptr<Recorder> inside{};
    std::unique_ptr<Recorder> mask{};
  };

  /// The entries of one kind and index. A game's own items all have the same.
  struct Namesakes {
    std::vector<std::size_t> entries;
    /// So many at the start of `entries` are known to be drawn already in the sample `sample`.
    std::size_t drawn = 0;
    std::size_t sample = 0;
  };

  /// The first entry of that name that is free in this sample, `fits`, and can lie at this depth;
  /// or else a new one.
  template <class Fits>
  Entry& entry_for(Role role, std::int32_t index, DrawStep::Kind kind, Fits fits) {
    const std::uint64_t name = static_cast<std::uint64_t>(kind) << 40U |
                               static_cast<std::uint64_t>(role) << 32U | std::uint32_t(index);
    Namesakes& namesakes = by_name_[name];
    auto& [numbers, drawn, sample] = namesakes;
    const auto is_drawn = [&](std::size_t number) {
      return entries_[number].next > shared_->sample;
    };
    if (std::exchange(sample, shared_->sample) != shared_->sample) drawn = 0;
    while (drawn < numbers.size() && is_drawn(numbers[drawn])) ++drawn;
    const auto found = std::ranges::find_if(std::span(numbers).subspan(drawn), [&](auto number) {
      // Which of two particles is in front is not worth a track.
      return !is_drawn(number) && fits(entries_[number].track) &&
             (role == Role::particle || order_.allows(number));
    });
    std::size_t number = entries_.size();
    if (found != std::span(numbers).end()) {
      number = *found;
    } else {
      numbers.push_back(number);
      entries_.push_back({.track = {.role = role, .index = index}});
      shared_->cost += static_cast<std::int64_t>(shared_->samples);
    }
    order_.add(number);
    return entries_[number];
  }

  void add_item(const DrawItem& item, const DrawStep& step) {
    if (shared_->over_limit() || !detail::is_painted(item)) return;
    const ItemSample now = shared_->reader.read(item, step);
    Entry& entry = entry_for(item.role, item.index, DrawStep::Kind::item, [&](const auto& track) {
      return track.blend == step.blend && can_mix(track, now);
    });
    ItemTrack& track = entry.track;
    const std::size_t sample = shared_->sample;
    const std::size_t hidden_since = std::exchange(entry.next, sample + 1);
    if (hidden_since < sample) {
      track.opacity.set(hidden_since, 0);
      track.opacity.set(sample - 1, 0);
    }
    track.blend = step.blend;
    track.opacity.set(sample, item.opacity);
    track.matrix.set(sample, now.matrix);
    set(track.fill, now.fill, fill_sample_cost);
    if (now.gradient) set(track.gradient, *now.gradient, 2 * std::ssize(now.gradient->stops));
    if (now.stroke) set(track.stroke, *now.stroke, fill_sample_cost + std::ssize(now.stroke->dash));

    const bool first = hidden_since == 0;
    if (first) shared_->cost += cost_of_pieces(now) * std::int64_t(shared_->samples);
    const std::shared_ptr<const Contours> last = first ? now.outline : track.outline[sample];
    set(track.outline, last->same_edge(*now.outline) ? last : now.outline,
        point_sample_cost * std::ssize(now.outline->points));
  }

  void add_group(const DrawStep& push, const detail::ListRange& inside) {
    if (shared_->over_limit()) return;
    Entry& entry = entry_for(Role::body, push.index, push.kind, [&](const ItemTrack& track) {
      return track.blend == push.blend && track.inverted == push.invert;
    });
    entry.next = shared_->sample + 1;
    entry.track.blend = push.blend;
    entry.track.inverted = push.invert;
    entry.track.opacity.set(shared_->sample, push.opacity);
    if (!entry.inside) entry.inside = std::make_unique<Recorder>(*shared_);
    entry.inside->add(inside);
    if (push.kind != DrawStep::Kind::push_mask) return;
    if (!entry.mask) entry.mask = std::make_unique<Recorder>(*shared_);
    entry.mask->add_mask(push);
  }

  void add_mask(const DrawStep& push) {
    order_.begin_frame();
    for (const MaskShape& shape : push.mask) {
      DrawItem item = detail::item_of(shape);
      if (push.invert) item.fill = Color{0, 0, 0};
      add_item(item, {.path = shape.path, .stroke = shape.stroke});
    }
  }

  /// Each value that a change makes the series store costs `cost`.
  template <class Value>
  void set(Series<Value>& series, const Value& value, std::int64_t cost) {
    const std::size_t before = std::max<std::size_t>(series.stored().size(), 1);
    series.set(shared_->sample, value);
    shared_->cost += cost * static_cast<std::int64_t>(series.stored().size() - before);
  }

  SharedState* shared_;
  std::vector<Entry> entries_;
  std::unordered_map<std::uint64_t, Namesakes> by_name_;
  PaintOrder order_;
};

}  // namespace

float ItemTrack::radius() const {
  float reach = 0;
  for (const auto& each : outline.stored()) reach = std::max(reach, each->radius);
  float width = 0;
  for (const StrokeSample& each : stroke.stored()) width = std::max(width, each.width);
  return reach + width / 2;
}

void for_each_track(std::span<const ItemTrack> tracks,
                    const std::function<void(const ItemTrack&)>& visit) {
  for (const ItemTrack& track : tracks) {
    if (track.mask) for_each_track(*track.mask, visit);
    for_each_track(track.layers, visit);
    visit(track);
  }
}

Result<std::vector<ItemTrack>> item_tracks(const Scene& scene, std::span<const Time> times,
                                           const Placement& placement,
                                           const std::function<void(const DrawList&)>& observe) {
  SharedState shared{.samples = times.size()};
  Recorder recorder{shared};
  DrawList list;
  for (; shared.sample < times.size(); ++shared.sample) {
    scene.draw(list, times[shared.sample], placement);
    if (observe) observe(list);
    shared.reader.begin_list();
    recorder.add(detail::ListRange(list));
    if (shared.over_limit()) {
      return Error("figure " + detail::in_quotes(scene.figure.name()) +
                   " has too many shapes for so long a clip: shapes times frames are limited to " +
                   grouped(max_track_samples));
    }
  }
  return recorder.back_to_front();
}

}  // namespace anima::exports
