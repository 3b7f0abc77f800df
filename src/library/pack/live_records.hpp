#pragma once

// The records of live sound in a pack: what format 2 adds to a voice, and the signatures of cues
// and states. A build without `live_sound` refuses them, and links none of their code.

#include <cstdint>
#include <memory>

#include "library/pack/pack_records.hpp"
#include "library/pack/record_writer.hpp"

namespace anima::detail::pack {

/// Where a signature's assets are in their sections; `none` for one that it lacks.
struct SignatureLinks {
  std::uint32_t voice;
  std::uint32_t haptic;
  std::uint32_t burst;
};

void write_live(Record& out, const LiveDef& live);
void write_signature(Record& out, const Signature& signature, SignatureLinks links);

#ifdef ANIMA_WITHOUT_LIVE_SOUND

inline void read_live(Cursor& in, VoiceDef& /*voice*/) { in.refuse_feature("live_sound"); }
inline void read_signature(Cursor& in, std::shared_ptr<const Signature>& /*signature*/) {
  in.refuse_feature("live_sound");
}
inline void link_signatures(Cursor& /*in*/, const Tables& /*tables*/) {}

#else

/// The voice's partials and noise have been read.
void read_live(Cursor& in, VoiceDef& voice);
/// Clips come before the assets that they name, so those are filled in by `link_signatures` once
/// every section has been read.
void read_signature(Cursor& in, std::shared_ptr<const Signature>& signature);
void link_signatures(Cursor& in, const Tables& tables);

#endif

}  // namespace anima::detail::pack
