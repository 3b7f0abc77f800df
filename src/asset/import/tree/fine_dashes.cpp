#include "asset/import/tree/fine_dashes.hpp"

#include <algorithm>
#include <numeric>

#include "shape/path_data.hpp"
#include "shape/stroke/cutter.hpp"

namespace anima::detail::art {
namespace {

/// Adds up the lines through a path's control points, which are at least as long as it is.
struct MeasuringPen {
  void move_to(Vec2 point) {
    at = first = point;
    ++contours;
  }
  void line_to(Vec2 point) {
    total += length(point - at);
    at = point;
  }
  void cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
    for (const Vec2 each : {leave, arrive, point}) line_to(each);
  }
  void close() { line_to(first); }
  [[nodiscard]] static std::size_t curve_count() { return 0; }

  Vec2 first;
  Vec2 at;
  double total = 0;
  double contours = 0;
};

MeasuringPen measured(std::string_view data) {
  MeasuringPen pen;
  static_cast<void>(PathDataReader(data).read(pen));
  return pen;
}

}  // namespace

void drop_fine_dashes(Drawing& drawing) {
  for (Part& part : drawing.parts) {
    if (!part.stroke || part.stroke->dash.empty()) continue;
    std::vector<double>& dash = part.stroke->dash;
    MeasuringPen pen;
    if (const auto* path = std::get_if<PathShape>(&part.shape)) {
      pen = measured(path->data);
      for (const std::string& form : path->forms)
        pen.total = std::max(pen.total, measured(form).total);
    } else if (const auto* text = std::get_if<TextShape>(&part.shape)) {
      // No letter's outline is 8 ems long.
      pen.total = 8 * text->size * static_cast<double>(text->text.size());
    }
    const double period = std::accumulate(dash.begin(), dash.end(), 0.0);
    const double runs = (pen.total / period + pen.contours) * static_cast<double>(dash.size());
    if (period == 0 || runs <= max_dashes) continue;
    dash.clear();
    std::erase_if(part.tracks, [](const Track& track) { return track.channel == "dash_offset"; });
    leave_out(drawing.omissions, "dashes that are too fine", "part " + in_quotes(part.name));
  }
}

}  // namespace anima::detail::art
