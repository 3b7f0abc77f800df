#pragma once

// The picture that `anima contact` writes: labelled cells of figures, or of the frames of clips.

#include <anima/core/result.hpp>

#include <span>
#include <string>
#include <vector>

#include "export/output/sink.hpp"
#include "export/sampling/framing.hpp"
#include "export/sampling/scene.hpp"

namespace anima::exports {

struct ContactCell {
  Scene scene{};
  Time time{};
  /// What must fit in the cell.
  Extent extent{};
  std::string label{};
  /// A quieter second line.
  std::string note{};
};

/// Cells under one heading. They run on to more rows as needed.
struct ContactGroup {
  std::string heading{};
  std::string note{};
  std::vector<ContactCell> cells{};
  /// All are drawn at one scale, so that their sizes compare.
  bool one_scale = false;
};

struct ContactOptions {
  /// A cell's side in pixels.
  int size = 128;
  int columns = 10;
  /// Black parts on a pale ground, with no halo or highlight.
  bool silhouette = false;
};

/// At rest: the figures that have no family, then a group for each family.
[[nodiscard]] std::vector<ContactGroup> family_groups(std::span<const Figure> figures);

/// `frames` moments of a scene, evenly spaced; a one-shot's last is its final pose.
[[nodiscard]] ContactGroup film_strip(const Scene& scene, int frames);

/// As a PNG.
Result<void> write_contact_sheet(std::span<const ContactGroup> groups,
                                 const ContactOptions& options, const Sink& sink);

}  // namespace anima::exports
