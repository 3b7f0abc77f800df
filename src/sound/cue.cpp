#include <anima/sound/cue.hpp>

#include "sound/live/live_def.hpp"
#include "sound/voice_def.hpp"

namespace anima {

std::string_view Voice::name() const { return *this ? data()->name : std::string_view{}; }

Time Voice::duration() const { return *this ? seconds(data()->duration) : Time{}; }

bool Voice::holds() const {
  return detail::built_with_live_sound && *this && data()->live && data()->live->hold;
}

}  // namespace anima
