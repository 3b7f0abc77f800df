#pragma once

// What the editor shows of a figure: all that is written about it, and the engine's own pose and
// curves. The page works nothing of these out. web/studio/model/scene.js has the fields.

#include <anima/figure/animator.hpp>

#include <memory>
#include <string>
#include <string_view>

#include "asset/load/loader.hpp"
#include "studio/edit/inspection.hpp"

namespace anima::studio {

/// A figure at one time of one of its clips. A clip that it lacks gives the rest pose.
struct Moment {
  std::string clip;
  double time = 0;
  bool reduced = false;
};

/// The figure's table, its family's, and those of the assets that it names.
[[nodiscard]] Json written_assets(const detail::Loaded& loaded, const detail::FigureDef& figure,
                                  const UnsavedMarks& marks);

/// Its parts after repeats, its clips' names, and the curves of `moment`'s clip.
[[nodiscard]] Json rig_of(const std::shared_ptr<const detail::FigureDef>& figure,
                          const Moment& moment);

/// A drawing of one frame, each part's matrix, and each track's value.
[[nodiscard]] Result<Json> pose_of(const std::shared_ptr<const detail::FigureDef>& figure,
                                   const Moment& moment);
[[nodiscard]] Result<Json> pose_of(const Animator& animator);

/// An ease's values at even times from 0 to 1.
[[nodiscard]] Result<Json> ease_samples(std::string_view text);

}  // namespace anima::studio
