#include <array>
#include <limits>

#include "figure/kernels/key_tables.hpp"
#include "figure/model/figure_data.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

bool is_short(const Track& track) {
  return track.full.keys.size() > 1 && track.full.keys.size() <= widest_vector + 1;
}

KeyTable table_of(std::span<const KeyDef> keys, std::span<const Ease> eases) {
  KeyTable table{};
  std::fill_n(table.start_times, widest_vector, infinity);
  table.default_ease = true;
  for (std::size_t k = 0; k + 1 < keys.size(); ++k) {
    const KeyDef& from = keys[k];
    const KeyDef& to = keys[k + 1];
    table.start_times[k] = from.time;
    table.lengths[k] = to.time - from.time;
    table.starts[k] = from.value;
    table.rises[k] = to.value - from.value;
    table.eases[k] = static_cast<float>(to.ease);
    table.default_ease = table.default_ease && eases[to.ease] == ease::in_out_quad;
  }
  return table;
}

EaseHandles handles_of(const Ease& curve, std::size_t number) {
  const EaseData& data = data_of(curve);
  const float* points = data.numbers;
  // Handles that cross this far stand the curve upright in its middle, which takes a double.
  if (data.kind == EaseKind::bezier && points[0] - points[2] < 0.9f) {
    return {points[0], points[1], points[2], points[3]};
  }
  return {-1, static_cast<float>(number), 0, 0};
}

TrackPlace add_keys(std::span<const KeyDef> keys, KeyTables& tables) {
  const std::array held{keys[0], KeyDef{2 * keys[0].time + 1, keys[0].value, 0}};
  if (keys.size() == 1) keys = held;
  const std::size_t first = tables.rows.size();
  tables.rows.resize(first + padded(keys.size()) / widest_vector);
  for (std::size_t k = 0; k < padded(keys.size()); ++k) {
    const KeyDef key = k < keys.size() ? keys[k] : KeyDef{infinity, 0, 0};
    float* pair = tables.rows[first + k / widest_vector].pairs + 2 * (k % widest_vector);
    pair[0] = key.time;
    pair[1] = key.value;
    tables.key_eases.push_back(key.ease);
  }
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(keys.size())};
}

struct Read {
  TrackPlace track;
  std::uint32_t slot;
  double lateness;
};

}  // namespace

void tabulate_keys(ClipData& clip) {
  KeyTables& tables = clip.tables;
  // The tracks point into it.
  tables.short_tracks.reserve(std::count_if(clip.tracks.begin(), clip.tracks.end(), is_short));
  for (Track& track : clip.tracks) {
    tables.places.push_back(add_keys(track.full.keys, tables));
    if (!is_short(track)) continue;
    track.full.table = &tables.short_tracks.emplace_back(table_of(track.full.keys, clip.eases));
  }
  for (const Ease& curve : clip.eases) {
    tables.handles.push_back(handles_of(curve, tables.handles.size()));
    tables.has_beziers = tables.has_beziers || tables.handles.back().x1 >= 0;
  }
  tables.rows.shrink_to_fit();
  tables.key_eases.shrink_to_fit();
}

void list_reads(const Skeleton& skeleton, const ClipData& clip, Binding& binding) {
  // A list stays in step with the size of the figure, whatever its lags and the clip's stars.
  const std::size_t most = 24 * skeleton.bones.size() + 256;
  const std::size_t stride = padded(skeleton.nodes.size());
  std::vector<Read> setters;
  setters.reserve(4 * skeleton.nodes.size());
  std::vector<Read> combiners;
  bool any_late = false;
  for (std::size_t n = 0; n < skeleton.nodes.size(); ++n) {
    const PoseNode& node = skeleton.nodes[n];
    unsigned keyed = 0;
    for (const Match& match : binding.of(node.part)) {
      if (setters.size() + combiners.size() + match.group->tracks.size() > most) return;
      for (const Track& track : match.group->tracks) {
        const auto channel = static_cast<std::size_t>(track.channel);
        const Time late = clip.wrap(lateness(track, match.rank, node.delay));
        ((keyed >> channel & 1U) == 0 ? setters : combiners)
            .push_back({clip.tables.places[&track - clip.tracks.data()],
                        static_cast<std::uint32_t>(channel * stride + n),
                        static_cast<double>(late.ticks())});
        keyed |= 1U << channel;
        any_late = any_late || late != Time{};
      }
    }
  }
  sort_stably(setters,
              [](const Read& a, const Read& b) { return a.track.first_row < b.track.first_row; });

  ReadList& list = binding.list;
  list.setters = setters.size();
  setters.insert(setters.end(), combiners.begin(), combiners.end());
  list.slots.resize(setters.size());
  list.first_keys.resize(padded(setters.size()));
  list.key_counts.resize(padded(setters.size()));
  list.lateness.resize(any_late ? padded(setters.size()) : 0);
  for (std::size_t i = 0; i < padded(setters.size()); ++i) {
    const Read& read = setters[std::min(i, setters.size() - 1)];
    if (i < setters.size()) list.slots[i] = read.slot;
    list.first_keys[i] = static_cast<std::int32_t>(read.track.first_row * widest_vector);
    list.key_counts[i] = static_cast<std::int32_t>(read.track.key_count);
    if (any_late) list.lateness[i] = read.lateness;
  }
}

void tabulate_rests(FigureData& figure) {
  const std::span<const PoseNode> nodes = figure.skeleton->nodes;
  // As with reads, a figure whose lags multiply its nodes goes without.
  if (nodes.size() > 8 * figure.rests.size() + 256) return;
  figure.rest_table.resize(padded(nodes.size()) / widest_vector);
  for (std::size_t n = 0; n < nodes.size(); ++n) {
    const Rest& rest = figure.rests[nodes[n].part];
    RestRows& rows = figure.rest_table[n / widest_vector];
    const std::size_t lane = n % widest_vector;
    rows.x[lane] = rest.place.x;
    rows.y[lane] = rest.place.y;
    rows.rotation[lane] = rest.rotation;
    rows.width[lane] = rest.stretch.x * rest.scale;
    rows.height[lane] = rest.stretch.y * rest.scale;
    rows.opacity[lane] = rest.opacity;
  }
}

}  // namespace anima::detail
