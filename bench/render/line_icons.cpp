#include "line_icons.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "measure.hpp"
#include "workloads.hpp"

namespace anima::bench {
namespace {

/// Each element of an icon is one line of its file. This gives its path data, or none.
std::string path_data_of(const std::string& line) {
  const auto value = [&](const std::string& name) -> std::string {
    const std::size_t at = line.find(std::string(" ").append(name).append("=\""));
    if (at == std::string::npos) return "";
    const std::size_t first = at + name.size() + 3;
    return line.substr(first, line.find('"', first) - first);
  };
  const auto number = [&](const std::string& name) {
    return std::strtod(value(name).c_str(), nullptr);
  };
  const auto rounded_box = [](double x, double y, double w, double h, double rx, double ry) {
    rx = std::min(rx, w / 2);
    ry = std::min(ry, h / 2);
    const auto pair = [](double a, double b) {
      return std::to_string(a).append(" ").append(std::to_string(b)).append(" ");
    };
    std::string data = std::string("M").append(pair(x + rx, y));
    const auto side = [&](double dx, double dy, double ax, double ay) {
      if (dx != 0 || dy != 0) data.append("l").append(pair(dx, dy));
      if (rx > 0) data.append("a").append(pair(rx, ry)).append("0 0 1 ").append(pair(ax, ay));
    };
    side(w - 2 * rx, 0, rx, ry);
    side(0, h - 2 * ry, -rx, ry);
    side(2 * rx - w, 0, -rx, -ry);
    side(0, 2 * ry - h, rx, -ry);
    return data.append("z");
  };
  // After a move to the origin, a first move that is relative means the same as it did.
  if (line.starts_with("  <path")) return std::string("M0 0").append(value("d"));
  if (line.starts_with("  <polyline")) return std::string("M").append(value("points"));
  if (line.starts_with("  <line")) {
    std::string data = "M";
    for (const char* name : {"x1", "y1", "x2", "y2"}) data.append(value(name)).append(" ");
    return data;
  }
  const double rx = std::max(number("r"), number(value("rx").empty() ? "ry" : "rx"));
  const double ry = value("ry").empty() ? rx : number("ry");
  if (line.starts_with("  <rect")) {
    return rounded_box(number("x"), number("y"), number("width"), number("height"), rx, ry);
  }
  if (rx == 0) return "";
  return rounded_box(number("cx") - rx, number("cy") - ry, 2 * rx, 2 * ry, rx, ry);
}

}  // namespace

LineIcons::LineIcons() {
  constexpr std::size_t count = 500;
  require(std::filesystem::exists(ANIMA_LINE_ICONS), "`npm ci` has installed " ANIMA_LINE_ICONS);
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(ANIMA_LINE_ICONS),
                                           {});
  std::ranges::sort(files);
  Dice dice;
  for (std::size_t i = 0; i < count; ++i) {
    std::ifstream file(files[i * files.size() / count]);
    std::string data;
    for (std::string line; std::getline(file, line);) data += path_data_of(line);
    Result<Path> path = Path::parse(data);
    require(path && !path->points().empty(), "every icon is a path");
    const Affine matrix = dice.icon_place(64);
    icons_.push_back({std::move(*path),
                      {.width = 2,
                       .cap = LineCap::round,
                       .join = LineJoin::round,
                       .trim_end = dice.between(0.5F, 1),
                       .trim_offset = dice.between(0, 1)},
                      {.matrix = matrix, .fill = dice.color(1)}});
  }
}

const DrawList& LineIcons::next_frame() {
  list_.clear();
  for (const Icon& icon : icons_) list_.add_stroke(icon.path, icon.stroke, icon.style);
  return list_;
}

}  // namespace anima::bench
