#include <limits>

#include "figure/kernels/key_tables.hpp"
#include "figure/model/figure_data.hpp"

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

Segment segment_between(const KeyDef& from, const KeyDef& to, std::span<const Ease> eases) {
  Segment segment{from.time, to.time - from.time,         from.value, to.value - from.value,
                  -1,        static_cast<float>(to.ease), 0,          0};
  const EaseData& data = data_of(eases[to.ease]);
  // Handles that cross this far stand the curve upright in its middle, which takes a double.
  if (data.kind == EaseKind::bezier && data.numbers[0] - data.numbers[2] < 0.9f) {
    segment.x1 = data.numbers[0];
    segment.y1 = data.numbers[1];
    segment.x2 = data.numbers[2];
    segment.y2 = data.numbers[3];
  }
  return segment;
}

TrackPlace add_segments(std::span<const KeyDef> keys, std::span<const Ease> eases,
                        KeyTables& tables) {
  TrackPlace place{static_cast<std::uint32_t>(tables.edges.size()), 0,
                   static_cast<std::uint32_t>(tables.segments.size())};
  if (keys.size() == 1) {
    const KeyDef later{keys[0].time + 1, keys[0].value,
                       static_cast<std::uint32_t>(eases.size() - 1)};
    tables.segments.push_back(segment_between(keys[0], later, eases));
  }
  for (std::size_t k = 1; k < keys.size(); ++k) {
    tables.segments.push_back(segment_between(keys[k - 1], keys[k], eases));
  }
  std::size_t k = 1;
  do {
    ++place.rows;
    for (float& edge : tables.edges.emplace_back().times) {
      edge = k + 1 < keys.size() ? keys[k++].time : infinity;
    }
  } while (k + 1 < keys.size());
  return place;
}

}  // namespace

void tabulate_keys(ClipData& clip) {
  KeyTables& tables = clip.tables;
  // The tracks point into it.
  tables.short_tracks.reserve(std::count_if(clip.tracks.begin(), clip.tracks.end(), is_short));
  for (Track& track : clip.tracks) {
    tables.places.push_back(add_segments(track.full.keys, clip.eases, tables));
    if (!is_short(track)) continue;
    track.full.table = &tables.short_tracks.emplace_back(table_of(track.full.keys, clip.eases));
  }
  tables.has_beziers =
      std::ranges::any_of(tables.segments, [](const Segment& segment) { return segment.x1 >= 0; });
  tables.edges.shrink_to_fit();
  tables.segments.shrink_to_fit();
}

void list_reads(const Skeleton& skeleton, const ClipData& clip, Binding& binding) {
  // A list stays in step with the size of the figure, whatever its lags and the clip's stars.
  const std::size_t most = 24 * skeleton.bones.size() + 256;
  const std::size_t stride = padded(skeleton.nodes.size());
  ReadList list;
  std::vector<std::pair<TrackRead, double>> combiners;
  for (std::size_t n = 0; n < skeleton.nodes.size(); ++n) {
    const PoseNode& node = skeleton.nodes[n];
    unsigned keyed = 0;
    for (const Match& match : binding.of(node.part)) {
      if (list.reads.size() + combiners.size() + match.group->tracks.size() > most) return;
      for (const Track& track : match.group->tracks) {
        const auto channel = static_cast<std::size_t>(track.channel);
        const TrackRead read{clip.tables.places[&track - clip.tracks.data()],
                             static_cast<std::uint32_t>(channel * stride + n)};
        const auto late =
            static_cast<double>(clip.wrap(lateness(track, match.rank, node.delay)).ticks());
        if ((keyed >> channel & 1U) != 0) {
          combiners.emplace_back(read, late);
        } else {
          list.reads.push_back(read);
          list.lateness.push_back(late);
        }
        keyed |= 1U << channel;
      }
    }
  }
  list.setters = list.reads.size();
  for (const auto& [read, late] : combiners) {
    list.reads.push_back(read);
    list.lateness.push_back(late);
  }
  const bool late = std::ranges::any_of(list.lateness, [](double ticks) { return ticks != 0; });
  list.lateness.resize(late ? padded(list.reads.size()) : 0);
  list.reads.shrink_to_fit();
  list.lateness.shrink_to_fit();
  binding.list = std::move(list);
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
