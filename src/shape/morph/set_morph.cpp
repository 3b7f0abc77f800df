// The weighted sum of paths that pair point by point.

#include <anima/shape/path.hpp>

#include <algorithm>
#include <functional>

#include "core/spans.hpp"

namespace anima {

void Path::set_morph(const Path& base, std::span<const Path> forms,
                     std::span<const float> weights) {
  const std::less<const Path*> before;
  if (this == &base || (!before(this, forms.data()) && before(this, forms.data() + forms.size()))) {
    Path sum;
    sum.set_morph(base, forms, weights);
    *this = sum;
    return;
  }
  *this = base;
  const std::span<const Vec2> rest = base.points();
  for (std::size_t k = 0; k < std::min(forms.size(), weights.size()); ++k) {
    const float weight = weights[k];
    if (weight == 0 || !spans::equal(base.contour_ends(), forms[k].contour_ends())) continue;
    const std::span<const Vec2> form = forms[k].points();
    for (std::size_t i = 0; i < rest.size(); ++i) points_[i] += (form[i] - rest[i]) * weight;
  }
  if (drawing_ && !points_.empty()) at_ = points_.back();
}

}  // namespace anima
