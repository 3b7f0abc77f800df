#pragma once

#include "check/subject.hpp"

namespace anima::check {

/// The most flashes in any second of a clip, as WCAG 2.3.1 counts them, on black and on white.
///
/// A flash is two opposing changes, so the count may end in a half. The changes must cover a
/// quarter of the figure's box at rest, or half of its silhouette if that is less.
[[nodiscard]] double flashes_a_second(Subject& subject, Clip clip, double silhouette_area);

}  // namespace anima::check
