// Outlines from SVG path data.

#include "shape/path_data.hpp"

namespace anima::detail {

Result<Outline> make_path(std::string_view data, const std::optional<std::array<float, 4>>& view,
                          FillRule rule) {
  Pen pen;
  if (const Result<void> read = PathDataReader(data).read(pen); !read) return read.error();
  if (view) {
    const Result<Affine> matrix = view_matrix(*view);
    if (!matrix) return matrix.error();
    pen.transform(*matrix);
  }
  const bool drawn = pen.curve_count() > 0;
  Outline outline = pen.finish(Pen::Sampling::as_needed, rule);
  if (drawn && outline.points().empty()) return Error("the path is too large to draw");
  if (outline.points().size() > max_outline_points) return PathDataReader::too_many_points();
  return outline;
}

}  // namespace anima::detail

anima::Result<anima::Outline> anima::Outline::path(std::string_view data, FillRule rule) {
  return detail::make_path(data, std::nullopt, rule);
}
