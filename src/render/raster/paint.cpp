#include "render/raster/paint.hpp"

#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

Affine gradient_space(const DrawItem& item, float steps) {
  const OutlineData& outline = OutlineAccess::data(*item.outline);
  const Affine to_outline = item.matrix.inverse();
  if (item.fill.gradient == Gradient::radial) {
    return Affine::scale(steps / outline.radius) * to_outline;
  }
  const float rate = steps / (outline.bounds.max.y - outline.bounds.min.y);
  return Affine{0, 0, 0, -rate, 0, outline.bounds.max.y * rate} * to_outline;
}

}  // namespace

Paint::Paint(const DrawItem& item) : last(std::clamp<int>(item.fill.count, 1, 4) - 1) {
  const float opacity = confine(item.opacity, 0, 1);
  float alphas = 0;
  for (int i = 0; i <= last; ++i) {
    const Color& color = item.fill.colors[i];
    stops[i] = {confine(color.r, 0, 1), confine(color.g, 0, 1), confine(color.b, 0, 1),
                confine(color.a, 0, 1) * opacity};
    alphas += stops[i].a;
  }
  if (alphas == 0) return;
  kind = Kind::solid;
  if (last == 0) return;
  kind = item.fill.gradient == Gradient::radial ? Kind::radial : Kind::linear;
  to_gradient = gradient_space(item, static_cast<float>(last));
}

}  // namespace anima::detail
