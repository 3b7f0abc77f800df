#include "asset/import/svg/mask_content.hpp"

#include <algorithm>
#include <cmath>

namespace anima::detail::art::svg {
namespace {

constexpr double faint = 0.01;

std::vector<Color> colors_of(const Part& part) {
  std::vector<Color> colors;
  for (const Paint* paint :
       {part.fill ? &*part.fill : nullptr, part.stroke ? &part.stroke->paint : nullptr}) {
    if (paint == nullptr) continue;
    if (const auto* ramp = std::get_if<PlacedRamp>(paint)) {
      for (const ColorStop& stop : ramp->stops) colors.push_back(stop.color);
    } else {
      colors.push_back(std::holds_alternative<Color>(*paint) ? std::get<Color>(*paint) : Color{});
    }
  }
  return colors;
}

}  // namespace

MaskContent sort_mask_content(const Drawing& drawing, int holder, bool by_alpha) {
  MaskContent content;
  for (int i = holder; i < static_cast<int>(drawing.parts.size()); ++i) {
    double opacity = 1;
    for (int at = i; at > holder; at = drawing[at].parent) opacity *= drawing[at].opacity;
    double least = 1;
    double most = 0;
    double cover = 0;
    for (const Color color : colors_of(drawing[i])) {
      const double light = by_alpha ? 1 : 0.2125 * color.r + 0.7154 * color.g + 0.0721 * color.b;
      least = std::min(least, light * color.a * opacity);
      most = std::max(most, light * color.a * opacity);
      cover = std::max(cover, color.a * opacity);
    }
    if (cover < faint) continue;
    if (most < faint) {
      if (!content.light.empty()) content.dark.push_back(i);
      content.exact = content.exact && (content.light.empty() || cover > 1 - faint);
      continue;
    }
    if (content.light.empty()) content.level = most;
    content.exact = content.exact && content.dark.empty() && most - least < faint &&
                    std::abs(most - content.level) < faint;
    content.level = std::max(content.level, most);
    content.light.push_back(i);
  }
  if (content.level > 1 - faint) content.level = 1;
  return content;
}

}  // namespace anima::detail::art::svg
