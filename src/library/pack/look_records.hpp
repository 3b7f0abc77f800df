#pragma once

// The records of a figure's looks, and what a track on a channel of a look has after its keys.

#include <cstdint>

#include "figure/look/look_def.hpp"
#include "library/pack/pack_records.hpp"
#include "library/pack/record_writer.hpp"

namespace anima::detail::pack {

/// The record of a figure's looks opens with a flag for each of these, which say what it needs.
/// With none, they are only boxes, which look the same without the record until a track moves them.
enum class LookNeed : std::uint8_t { strokes, masks, morphs, any_of_them };

/// After the figure's paints.
void read_look_records(Cursor& in, FigureDef& figure);
void write_looks(Record& out, const FigureDef& figure);

/// Both are for a channel that is built. Reading comes after the track's keys.
void read_track_target(Cursor& in, TrackDef& track);
void write_track_target(Record& out, const TrackDef& track);

/// It refuses what this build lacks by the name of a feature.
inline void read_looks(Cursor& in, [[maybe_unused]] FigureDef& figure) {
  Cursor from = in.record();
  const std::uint32_t flags = from.word();
  const auto check = [&](LookNeed need, bool built, const char* feature) {
    if (!built && bit(flags, static_cast<int>(need))) from.refuse_feature(feature);
  };
  check(LookNeed::strokes, built_with_strokes, "strokes");
  check(LookNeed::masks, built_with_masks, "masks");
  check(LookNeed::morphs, built_with_morphs, "morphs");
  check(LookNeed::any_of_them, built_with_looks, "morphs");
  if constexpr (built_with_looks) read_look_records(from, figure);
}

}  // namespace anima::detail::pack
