#pragma once

// Where in the drawing a layer or a group is being built, and the steps that all builders share:
// adding joints, and giving a part its tracks.

#include <span>
#include <string>
#include <string_view>

#include "asset/import/lottie/model/animation.hpp"
#include "asset/import/lottie/timeline.hpp"
#include "figure/model/channels.hpp"

namespace anima::detail::art::lottie {

/// What the shapes at a site are for.
enum class Use : unsigned char { picture, alpha_matte, light_matte };

struct Site {
  /// The site inside a new joint.
  [[nodiscard]] Site joint(std::string name, bool named = false) const;
  /// The site inside a new joint that has this transform, but for its opacity.
  [[nodiscard]] Site placed(const Placing& placing, const std::string& name, bool named) const;

  /// The innermost joint, until the next is added.
  [[nodiscard]] Part& part() const { return (*drawing)[index]; }
  void omit(std::string_view what) const { leave_out(drawing->omissions, what, *place); }

  void add_track(Track track) const;
  /// Gives the part a track if the signal changes while it shows, and gives the rest value.
  [[nodiscard]] double animate(std::string channel, const Signal& signal, Combine combine,
                               double tolerance) const;
  /// The same for red, green, blue and alpha.
  [[nodiscard]] Color animate(std::string channel, std::span<const Signal, 4> color) const;
  [[nodiscard]] Vec2 animate_position(const Signal2& position) const;

  /// A matte is an area, so there the part shrinks to nothing while it is more clear than not.
  void fade(const Signal& opacity) const;
  void blend(std::string_view mode) const;

  Drawing* drawing;
  Timeline timeline;
  /// Of the layer.
  const std::string* place;
  int index = 0;
  /// A length, in the units here, that is too small to see.
  double unseen = 1;
  Use use = Use::picture;
  /// If set, the colour of everything here.
  const Rgb* flood = nullptr;
};

/// The same for a share, such as an opacity or a colour's channel, and for a trim.
inline constexpr double unseen_share = 0.004;
inline constexpr double unseen_trim = 0.0005;

}  // namespace anima::detail::art::lottie
