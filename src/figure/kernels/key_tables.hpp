#pragma once

// A clip's keys and a figure's rest pose, laid out again for the SIMD kernels when they are baked.
// A build without Highway has none of it.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace anima::detail {

struct Binding;
struct ClipData;
struct FigureData;
struct Skeleton;

/// The most lanes that a kernel of the pose uses. Rows of numbers are padded to a multiple of it.
#ifdef ANIMA_HAS_HIGHWAY
inline constexpr std::size_t widest_vector = 8;
#else
inline constexpr std::size_t widest_vector = 1;
#endif

[[nodiscard]] constexpr std::size_t padded(std::size_t count) {
  return (count + widest_vector - 1) / widest_vector * widest_vector;
}

/// For a batch of players: the segments between a short track's keys, in rows that each fill a
/// register.
struct KeyTable {
  /// Infinite past the last segment.
  float start_times[widest_vector];
  float lengths[widest_vector];
  float starts[widest_vector];
  float rises[widest_vector];
  float eases[widest_vector];
  /// Whether every segment has `in_out_quad`.
  bool default_ease;
};

#ifdef ANIMA_HAS_HIGHWAY

/// For one figure: a cache line of a track's keys, as a time and a value each. Past the last key
/// the times are infinite.
struct alignas(64) KeyRow {
  float pairs[2 * widest_vector];
};

/// A Bézier ease's handles. For any other ease, `x1` is -1 and `y1` is its number in the clip.
struct alignas(16) EaseHandles {
  float x1, y1, x2, y2;
};

/// Where one track's keys are in a clip's `KeyTables`. A track of one key is given a second.
struct TrackPlace {
  std::uint32_t first_row = 0;
  std::uint32_t key_count = 0;
};

struct KeyTables {
  std::vector<KeyTable> short_tracks;
  std::vector<KeyRow> rows;
  /// For each key of `rows`, the ease that leads to it.
  std::vector<std::uint32_t> key_eases;
  /// For each of the clip's eases.
  std::vector<EaseHandles> handles;
  /// In the order of the clip's `tracks`.
  std::vector<TrackPlace> places;
  bool has_beziers = false;
};

/// Every read that sampling a clip on a skeleton takes. A read is of one track for one node.
struct ReadList {
  /// Where in a `LocalPose` each value goes. It is empty if there would be too many reads to keep,
  /// and the plain sampler then serves.
  std::vector<std::uint32_t> slots;
  /// Of each read's track in the clip's `KeyTables`; the last read's repeat to the end of a vector.
  std::vector<std::int32_t> first_keys;
  std::vector<std::int32_t> key_counts;
  /// So many come first, and set their slots; they go through the keys in order, so that the
  /// processor fetches ahead. The rest combine with what is there.
  std::size_t setters = 0;
  /// By how many ticks each runs late, less than a lap of a loop. Empty if none does.
  std::vector<double> lateness;
};

/// The rest poses of `widest_vector` nodes.
struct alignas(32) RestRows {
  float x[widest_vector];
  float y[widest_vector];
  float rotation[widest_vector];
  /// Scale times e^squash, and times e^-squash.
  float width[widest_vector];
  float height[widest_vector];
  float opacity[widest_vector];
};
using RestTable = std::vector<RestRows>;

void tabulate_keys(ClipData& clip);
void list_reads(const Skeleton& skeleton, const ClipData& clip, Binding& binding);
void tabulate_rests(FigureData& figure);

#else

struct KeyTables {};
struct ReadList {};
struct RestTable {};

inline void tabulate_keys(ClipData& /*clip*/) {}
inline void list_reads(const Skeleton& /*skeleton*/, const ClipData& /*clip*/, Binding& /*to*/) {}
inline void tabulate_rests(FigureData& /*figure*/) {}

#endif

}  // namespace anima::detail
