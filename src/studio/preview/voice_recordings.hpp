#pragma once

// What the gallery holds of a voice that holds or has inputs. The page has no synthesiser, so the
// engine records the voice at a grid of settings, and the page fades from one to another.

#include "sound/voice_def.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// Whether there is anything to hold or to move.
[[nodiscard]] bool has_controls(const detail::VoiceDef& voice);

/// Its entry in the catalogue, but for the name of its file. See web/gallery/voices.js.
[[nodiscard]] Json voice_entry(const detail::VoiceDef& voice);

/// What that file holds.
[[nodiscard]] Json voice_recordings(const detail::VoiceDef& voice);

}  // namespace anima::studio
