#include "asset/import/svg/paints.hpp"

#include <algorithm>
#include <cmath>

#include "asset/import/svg/parse/values.hpp"
#include "asset/import/tree/stops.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

constexpr std::size_t max_banded_stops = 512;

bool is_gradient(const Element* element) {
  return element != nullptr &&
         (element->tag == "linearGradient" || element->tag == "radialGradient");
}

bool is_current_color(std::string_view text) { return to_lower(front(text, 16)) == "currentcolor"; }

/// A gradient, and those that it takes what it lacks from.
class GradientChain {
 public:
  GradientChain(const Element& first, const Canvas& canvas) : canvas_(canvas) {
    for (const Element* at = &first; is_gradient(at); at = canvas.document.find(at->href())) {
      if (std::ranges::find(links_, at) != links_.end()) {
        throw Refusal{"the gradient " + in_quotes((*at)["id"]) + " refers to itself", at->place()};
      }
      canvas.charge(*at);
      links_.push_back(at);
      check_nesting(static_cast<int>(links_.size()));
    }
  }

  [[nodiscard]] std::string_view operator[](std::string_view name) const {
    for (const Element* link : links_) {
      if (!(*link)[name].empty()) return (*link)[name];
    }
    return {};
  }

  [[nodiscard]] std::vector<ColorStop> stops(float opacity) const {
    std::vector<ColorStop> stops;
    for (const Element* link : links_) {
      for (const Element* stop : link->children) {
        canvas_.charge(*stop);
        if (stop->tag != "stop") continue;
        const auto value = [&](std::string_view name) {
          return (*stop)[name] == "inherit" ? (*link)[name] : (*stop)[name];
        };
        Color color = (is_current_color(value("stop-color")) ? style_in_place(*stop, {}).color
                                                             : color_in(value("stop-color")))
                          .value_or(Color{});
        color.a *= opacity * parse_share(value("stop-opacity")).value_or(1);
        const double offset = parse_share((*stop)["offset"]).value_or(0);
        stops.push_back({stops.empty() ? offset : std::max(offset, stops.back().offset), color});
      }
      if (!stops.empty()) break;
    }
    return stops;
  }

 private:
  const Canvas& canvas_;
  std::vector<const Element*> links_;
};

/// Points that the shape and its stroke lie between, in the space that `to_ramp` leads to.
std::vector<Vec2> hull_of(const Canvas& canvas, const Affine& to_ramp) {
  const Style& style = canvas.style;
  const float margin = style.stroke == "none" ? 0 : style.length(style.stroke_width).value_or(1);
  std::vector<Vec2> hull;
  const auto add = [&](const Box& box) {
    for (const Vec2 corner : box.grown(margin).corners()) hull.push_back(to_ramp * corner);
  };
  for (const Contour& contour : canvas.outline) {
    for (const Vertex& vertex : contour.vertices) {
      for (const Vec2 point : {vertex.point, vertex.in, vertex.out}) add({point, point});
    }
  }
  if (hull.empty()) add(canvas.bounds);
  return hull;
}

/// Stretches a gradient that repeats over all of `hull`. False if that takes too many stops.
bool unroll(PlacedRamp& ramp, std::span<const Vec2> hull, bool reflect, std::size_t most_stops) {
  const Vec2 axis = ramp.to - ramp.from;
  const Vec2 origin = ramp.focus.value_or(ramp.from);
  const auto along = [&](Vec2 point) {
    return ramp.radial ? length(point - origin) / (length(axis) - length(origin - ramp.from))
                       : dot(point - origin, axis) / dot(axis, axis);
  };
  const auto [nearest, furthest] = std::ranges::minmax(hull, {}, along);
  const float low = ramp.radial ? 0 : std::floor(along(nearest) + 1e-3f);
  const float laps = std::max(std::ceil(along(furthest) - 1e-3f) - low, 1.f);
  if (!(laps <= static_cast<float>(most_stops) && std::abs(low) < 1e6f)) return false;
  std::vector<ColorStop> lap = ramp.stops;
  if (lap.front().offset > 0) lap.insert(lap.begin(), {0, lap.front().color});
  if (lap.back().offset < 1) lap.push_back({1, lap.back().color});
  std::vector<ColorStop> stops;
  for (int i = 0; i < static_cast<int>(laps); ++i) {
    const bool back = reflect && (i + static_cast<int>(low)) % 2 != 0;
    for (std::size_t k = reflect && i > 0 ? 1 : 0; k < lap.size(); ++k) {
      const ColorStop& stop = lap[back ? lap.size() - 1 - k : k];
      stops.push_back({(i + (back ? 1 - stop.offset : stop.offset)) / laps, stop.color});
    }
  }
  if (stops.size() > most_stops) return false;
  ramp.stops = std::move(stops);
  ramp.from = ramp.radial ? origin + (ramp.from - origin) * laps : ramp.from + axis * low;
  ramp.to = ramp.from + axis * laps;
  return true;
}

/// Moves the gradient's points by `matrix`, and keeps as its `transform` only what they cannot say.
void place(PlacedRamp& ramp, const Affine& matrix) {
  const Vec2 axis = ramp.to - ramp.from;
  const Vec2 centre = ramp.from;
  if (!ramp.radial) {
    // The lines of equal colour are what the matrix keeps.
    ramp.from = matrix * centre;
    const Vec2 level = linear_part(matrix) * Vec2{-axis.y, axis.x};
    const Vec2 normal{level.y, -level.x};
    ramp.to = ramp.from + normal * (dot(linear_part(matrix) * axis, normal) / dot(normal, normal));
    return;
  }
  const float scale = mean_scale(matrix);
  const Affine placed =
      keeps_circles(matrix) ? matrix : Affine::scale(scale) * Affine::translate(-centre);
  if (!keeps_circles(matrix)) ramp.transform = matrix * placed.inverse();
  ramp.from = placed * centre;
  ramp.to = ramp.from + Vec2{length(axis) * scale, 0};
  if (ramp.focus) ramp.focus = placed * *ramp.focus;
}

std::optional<Paint> gradient_of(const Element& element, float opacity, bool is_fill,
                                 const Canvas& canvas) {
  const GradientChain chain(element, canvas);
  PlacedRamp ramp{.radial = element.tag == "radialGradient", .stops = chain.stops(opacity)};
  if (ramp.stops.empty()) return std::nullopt;
  const Color last = ramp.stops.back().color;
  if (ramp.stops.size() == 1) return last;
  if (!thin_out(ramp.stops)) canvas.leave_out("the finest steps of gradients");

  Style style = canvas.style;
  Affine to_user = parse_transform(chain["gradientTransform"]);
  if (chain["gradientUnits"] != "userSpaceOnUse") {
    style.viewport = {1, 1};
    to_user = canvas.bounds.from_unit_square() * to_user;
  }
  if (!(mean_scale(to_user) > 0)) return std::nullopt;
  const auto point = [&](std::string_view x, std::string_view y, Vec2 fallback) {
    return Vec2{style.across(chain[x]).value_or(fallback.x),
                style.down(chain[y]).value_or(fallback.y)};
  };
  if (ramp.radial) {
    const float radius = style.length(chain["r"]).value_or(*style.length("50%"));
    ramp.from = point("cx", "cy", style.viewport / 2);
    ramp.to = ramp.from + Vec2{std::max(radius, 0.f), 0};
    if (const Vec2 focus = point("fx", "fy", ramp.from); focus != ramp.from) ramp.focus = focus;
    if (style.length(chain["fr"]).value_or(0) > 0) canvas.leave_out("focal radii of gradients");
    if (ramp.focus && length(*ramp.focus - ramp.from) > radius * 1.01f) {
      canvas.leave_out("foci outside their gradients");
    }
  } else {
    ramp.from = point("x1", "y1", {});
    ramp.to = point("x2", "y2", {style.viewport.x, 0});
  }
  if (ramp.from == ramp.to) return last;
  const std::string_view spread = chain["spreadMethod"];
  if (spread == "reflect" || spread == "repeat") {
    if (!unroll(ramp, hull_of(canvas, to_user.inverse()), spread == "reflect",
                is_fill ? max_banded_stops : max_stops)) {
      canvas.leave_out("the repeats of gradients");
    }
  }
  place(ramp, canvas.to_part * to_user);
  return ramp;
}

}  // namespace

std::optional<Paint> paint_of(const Canvas& canvas, bool is_fill) {
  std::string_view text = is_fill ? canvas.style.fill : canvas.style.stroke;
  const float opacity = is_fill ? canvas.style.fill_opacity : canvas.style.stroke_opacity;
  if (text.starts_with("url(")) {
    const Element* server = canvas.document.find(text);
    if (is_gradient(server)) return gradient_of(*server, opacity, is_fill, canvas);
    if (server != nullptr) {
      canvas.leave_out(server->tag == "pattern" ? "patterns" : "paints of unknown kinds");
    } else if (!unquoted(text.substr(4)).starts_with('#')) {
      canvas.leave_out("links to other files");
    }
    text = trim(text.substr(std::min(text.find(')'), text.size() - 1) + 1));
  }
  if (text.empty() || text == "none") return std::nullopt;
  const bool is_current = is_current_color(text);
  if (is_current && !canvas.style.color && opacity == 1) return CurrentColor{};
  std::optional<Color> color = is_current ? canvas.style.color.value_or(Color{}) : color_in(text);
  if (!color) {
    canvas.leave_out("colours that cannot be read");
    // As in resvg, such a fill is black and such a stroke is not drawn.
    if (!is_fill) return std::nullopt;
    color.emplace();
  }
  color->a *= opacity;
  return color->a > 0 ? std::optional<Paint>(*color) : std::nullopt;
}

}  // namespace anima::detail::art::svg
