#include "export/vector/ease_plot.hpp"

#include <algorithm>
#include <vector>

#include "export/output/markup.hpp"
#include "export/sampling/thinning.hpp"

namespace anima::exports {
namespace {

constexpr int steps = 2'400;
constexpr double left = 28;
constexpr double right = 228;
constexpr double top = 16;
constexpr double bottom = 176;

/// The plot's height of each value. The unit box shrinks to make room for an overshoot.
struct Axis {
  double low = 0;
  double high = 1;

  [[nodiscard]] double y(double value) const {
    return bottom - (value - low) / (high - low) * (bottom - top);
  }
};

std::string point(double t, double y) {
  return decimal(left + t * (right - left), 2) + ' ' + decimal(y, 2);
}

std::string grid(const Axis& axis) {
  std::string lines;
  for (const double share : {0.25, 0.5, 0.75}) {
    lines += 'M' + point(share, axis.y(0)) + 'V' + decimal(axis.y(1), 2);
    lines += 'M' + point(0, axis.y(share)) + 'H' + decimal(right, 0);
  }
  const std::string box = 'M' + point(0, axis.y(0)) + 'V' + decimal(axis.y(1), 2) + 'H' +
                          decimal(right, 0) + 'V' + decimal(axis.y(0), 2) + 'Z';
  return "<g fill='none' stroke='#85809c'><path opacity='.2' d='" + lines +
         "'/><path opacity='.6' d='" + box + "'/></g>\n";
}

std::string curve(std::vector<double> values, const Axis& axis) {
  for (double& value : values) value = axis.y(value);
  std::string line;
  for (const std::size_t i : thin({&values, 1}, 0.04)) {
    line += (i == 0 ? 'M' : 'L') + point(static_cast<double>(i) / steps, values[i]);
  }
  const auto dot = [&](double x, double value) {
    return "<circle cx='" + decimal(x, 0) + "' cy='" + decimal(axis.y(value), 2) + "' r='3.5'/>";
  };
  return "<g fill='#8a6cf0'><path opacity='.13' d='" + line + 'V' + decimal(axis.y(0), 2) +
         "Z'/>\n<path fill='none' stroke='#8a6cf0' stroke-width='2.5' stroke-linejoin='round' d='" +
         line + "'/>\n" + dot(left, 0) + dot(right, 1) + "</g>\n";
}

std::string labels(const Axis& axis, std::string_view title) {
  const auto text = [](double x, double y, double size, const std::string& words) {
    return "<text x='" + decimal(x, 1) + "' y='" + decimal(y, 1) + "' font-size='" +
           decimal(size, 1) + "'>" + words + "</text>";
  };
  constexpr std::size_t longest = 48;
  const std::string shown =
      title.size() > longest ? std::string(title.substr(0, longest - 1)) + "…" : std::string(title);
  const double size = std::min(14.0, 380.0 / static_cast<double>(shown.size() + 1));
  return "<g fill='#7f7a96' font-family='system-ui,sans-serif' text-anchor='middle'>" +
         text(left - 13, axis.y(0) + 4, 11, "0") + text(left - 13, axis.y(1) + 4, 11, "1") +
         text((left + right) / 2, bottom + 24, size, xml_text(shown)) + "</g>\n";
}

}  // namespace

std::string ease_plot(const Ease& ease, std::string_view title) {
  std::vector<double> values(steps + 1);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = ease(static_cast<float>(i) / steps);
  const auto [low, high] = std::ranges::minmax(values);
  const Axis axis{low, high};
  return "<svg xmlns='http://www.w3.org/2000/svg' width='244' height='212' viewBox='0 0 244 212' "
         "role='img'>\n<title>" +
         xml_text(title) + "</title>\n" + grid(axis) + curve(std::move(values), axis) +
         labels(axis, title) + "</svg>\n";
}

}  // namespace anima::exports
