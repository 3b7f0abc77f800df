#pragma once

// The animators and mixers behind the machine panel and a held voice. Each page drives its own, a
// frame at a time, and is sent the picture and the samples of that frame.

#include <anima/core/result.hpp>

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "figure/model/figure_def.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// Any thread may use it. An order has the run's `id`, the `inputs` to set, and the seconds to
/// `step`. A reply's `samples` are 16-bit mono at 44,100 Hz, and there are none for silence.
class LiveRuns {
 public:
  LiveRuns();
  ~LiveRuns();

  /// `order` also has the triggers to `fire`, and by layer the states to `go` to. A run whose
  /// figure was edited keeps its states.
  [[nodiscard]] Result<Json> drive(const std::shared_ptr<const detail::FigureDef>& figure,
                                   const Json& order);

  /// `order` also has the `pitch`, and whether the voice is `held`. The reply says whether it is
  /// still `sounding`. A voice that was edited starts again.
  [[nodiscard]] Json listen(const std::shared_ptr<const detail::VoiceDef>& voice,
                            const Json& order);

 private:
  struct Run;

  /// Brings that run to the front. If it is of another definition, a fresh one takes its place and
  /// the old one is given back.
  std::list<Run> resume(const std::string& id, std::shared_ptr<const void> definition);

  std::mutex mutex_;
  /// The one that was driven last comes first.
  std::list<Run> runs_;
};

/// What a clip's cues play in one lap, as a WAV file; the first minute of a longer one.
[[nodiscard]] std::string soundtrack(const std::shared_ptr<const detail::FigureDef>& figure,
                                     std::string_view clip);

}  // namespace anima::studio
