#pragma once

// What is measured of each voice, and the checks of voices.

#include <memory>
#include <span>

#include "asset/load/source_map.hpp"
#include "check/measure/budget.hpp"
#include "check/report.hpp"
#include "sound/voice_def.hpp"

namespace anima::check {

/// What is slow to find out about a voice, and depends on nothing else.
struct VoiceFacts {
  struct Peak {
    double level = 0;
    double pitch = 0;
  };

  VoiceFacts(const std::shared_ptr<const detail::VoiceDef>& from, Budgets& budgets);

  std::shared_ptr<const detail::VoiceDef> voice;
  Peak quietest;
  Peak loudest;
  /// The peaks are those of the pitches that the budget reached to.
  std::size_t pitches_tried = 0;
};

/// Loudness, and voices that are twins.
void check_voices(std::span<const VoiceFacts* const> voices, const detail::SourceMap& sources,
                  Report& report);

}  // namespace anima::check
