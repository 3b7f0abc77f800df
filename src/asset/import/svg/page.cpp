#include "asset/import/svg/page.hpp"

#include <algorithm>

#include "asset/import/svg/parse/values.hpp"
#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art::svg {

std::optional<Vec2> size_of(const Element& root, const std::optional<Box>& view) {
  const Vec2 whole = view ? view->size() : Vec2{};
  const float width = parse_length(root["width"], whole.x).value_or(0);
  const float height = parse_length(root["height"], whole.y).value_or(0);
  if (width > 0 && height > 0) return Vec2{width, height};
  return view ? std::optional(whole) : std::nullopt;
}

Page page_of(const Element& root, const std::optional<Box>& view, Vec2 size,
             const std::optional<Box>& chosen) {
  Box page{{}, size};
  Affine to_page;
  if (view) {
    // The page is measured in the units of the view box, so that path data can stay as it is.
    const Affine fit = fit_view(*view, page, root["preserveAspectRatio"]);
    to_page.d = fit.d / fit.a;
    page = page.under(to_page * fit.inverse());
    if (length(page.min - view->min) + length(page.max - view->max) < 1e-5f * length(view->size()))
      page = *view;
  }
  page = chosen.value_or(page);
  const float side = std::max(page.size().x, page.size().y);
  if (side < 0.1f || std::max(length(page.min), length(page.max)) > 1e5f) {
    const Affine into_range = Affine::scale(1000 / side) * Affine::translate(-page.min);
    to_page = into_range * to_page;
    page = page.under(into_range);
  }
  if (std::min(page.size().x, page.size().y) * 10'000 < std::max(page.size().x, page.size().y)) {
    throw Refusal{"one side of the picture is over the limit of 10,000 times the other",
                  root.place()};
  }
  if (!is_invertible(to_page) || !is_invertible(page.from_unit_square())) {
    throw Refusal{"the picture's size is too large or too small to work with", root.place()};
  }
  return {page, to_page};
}

}  // namespace anima::detail::art::svg
