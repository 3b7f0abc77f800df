#include "asset/import/lottie/read/read_items.hpp"

#include <algorithm>

#include "asset/import/lottie/model/curves.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr double max_star_points = 1'000;

Curve read_rectangle(const Fields& item) {
  Curve curve{.centre = item.point("p"),
              .kind = Curve::Kind::rectangle,
              .size = item.point("s"),
              .corner = item.signal("r")};
  curve.inputs = {curve.size.x, curve.size.y, curve.corner};
  curve.at = [size = curve.size, corner = curve.corner](double frame) {
    return rectangle_contour(size(frame), static_cast<float>(corner(frame)), !corner.is(0));
  };
  return curve;
}

Curve read_ellipse(const Fields& item) {
  Curve curve{.centre = item.point("p"), .kind = Curve::Kind::ellipse, .size = item.point("s")};
  curve.inputs = {curve.size.x, curve.size.y};
  curve.at = [size = curve.size](double frame) { return ellipse_contour(size(frame)); };
  return curve;
}

Curve read_star(const Fields& item) {
  Curve curve{.inputs = {item.signal("pt", 5), item.signal("or"), item.signal("ir"),
                         item.percent("os", 0), item.percent("is", 0), item.signal("r")},
              .centre = item.point("p")};
  if (curve.inputs[0].largest() > max_star_points)
    throw Refusal{"a star is over the limit of 1,000 points"};
  curve.at = [inputs = curve.inputs, is_polygon = number_of(item["sy"], 1) != 1](double frame) {
    const auto at = [&](std::size_t i) { return static_cast<float>(inputs[i](frame)); };
    const auto points = static_cast<int>(std::clamp<double>(at(0), 0, max_star_points));
    return star_contour({points, {at(1), at(2)}, {at(3), at(4)}, is_polygon, at(5)});
  };
  return curve;
}

Curve read_curve(const Fields& item, std::string_view type) {
  if (type == "sh") return item.path("ks", "closed");
  Curve curve = type == "rc"   ? read_rectangle(item)
                : type == "el" ? read_ellipse(item)
                               : read_star(item);
  // lottie-web runs a rectangle backwards unless it says otherwise.
  if (number_of(item["d"], type == "rc" ? 3 : 1) == 3) {
    curve.at = [forward = std::move(curve.at)](double frame) { return reversed(forward(frame)); };
  }
  return curve;
}

Ramp read_ramp(const Fields& item) {
  const Fields stops = item.of(item["g"]);
  Ramp ramp{number_of(item["t"], 1) == 2, item.point("s"),  item.point("e"),
            item.percent("h", 0),         item.signal("a"), stops.signals("k", 4)};
  const std::size_t most = ramp.numbers.size() / 4;
  ramp.colors =
      static_cast<std::size_t>(std::clamp(number_of(stops["p"]), 1.0, static_cast<double>(most)));
  return ramp;
}

Line read_line(const Fields& item) {
  const double cap = number_of(item["lc"], 2);
  const double join = number_of(item["lj"], 2);
  Line line{item.signal("w", 1),
            cap == 1   ? "butt"
            : cap == 3 ? "square"
                       : "round",
            join == 1   ? "miter"
            : join == 3 ? "bevel"
                        : "round",
            number_of(item["ml"], 4)};
  for (const Json& entry : elements_of(item["d"])) {
    const Fields run = item.of(entry);
    (text_of(run["n"]) == "o" ? line.dash_offset : line.dash.emplace_back()) = run.signal("v");
  }
  return line;
}

Ink read_ink(const Fields& item, std::string_view type, double color_scale) {
  Ink ink{.opacity = item.percent("o"),
          .even_odd = number_of(item["r"]) == 2,
          .blend = read_blend(item)};
  if (type.starts_with('g')) {
    ink.paint = read_ramp(item);
  } else {
    const std::vector<Signal> color = item.signals("c", 3);
    ink.paint = Rgb{color[0] * color_scale, color[1] * color_scale, color[2] * color_scale};
  }
  if (type == "st" || type == "gs") ink.line = read_line(item);
  return ink;
}

Repeater read_repeater(const Fields& item) {
  const Fields step = item.of(item["tr"]);
  return {item.signal("c", 1), item.signal("o"),   read_placing(step),
          step.percent("so"),  step.percent("eo"), number_of(item["m"], 1) == 1};
}

std::size_t count_curves(const Group& group) {
  std::size_t count = 0;
  for (const Item& item : group.items) {
    if (const auto* inner = std::get_if<Group>(&item)) count += count_curves(*inner);
    if (std::holds_alternative<Curve>(item)) ++count;
    if (count > 1) break;
  }
  return count;
}

}  // namespace

Placing read_placing(const Fields& transform) {
  const Signal2 scale = transform.point("s", 100);
  return {transform.point("p"),
          transform.point("a"),
          {scale.x * 0.01, scale.y * 0.01},
          transform.signal(transform["rz"].is_null() ? "r" : "rz"),
          transform.signal("sk") * -1,
          transform.signal("sa"),
          transform.percent("o")};
}

std::string_view read_blend(const Fields& object) {
  const double mode = number_of(object["bm"]);
  if (mode == 1) return "multiply";
  if (mode == 2) return "screen";
  if (mode == 16) return "add";
  if (mode != 0) object.lose("blend modes");
  return {};
}

void read_items(const Fields& owner, std::string_view key, double color_scale, int depth,
                Group& group) {
  check_nesting(depth);
  for (const Json& entry : owner.items(key)) {
    const Fields item = owner.of(entry);
    const std::string type = text_of(item["ty"]);
    if (item.flag("hd")) continue;
    if (type == "gr") {
      Group inner{text_of(item["nm"]), {}, read_blend(item), {}};
      read_items(item, "it", color_scale, depth + 1, inner);
      group.items.emplace_back(std::move(inner));
    } else if (type == "tr") {
      if (depth > 1) group.placing = read_placing(item);
    } else if (type == "sh" || type == "rc" || type == "el" || type == "sr") {
      group.items.emplace_back(read_curve(item, type));
    } else if (type == "fl" || type == "st" || type == "gf" || type == "gs") {
      group.items.emplace_back(read_ink(item, type, color_scale));
    } else if (type == "tm") {
      group.items.emplace_back(Trim{item.percent("s", 0), item.percent("e"),
                                    item.signal("o") * (1.0 / 360), number_of(item["m"]) == 2});
    } else if (type == "rd") {
      group.items.emplace_back(Rounding{item.signal("r")});
    } else if (type == "rp") {
      group.items.emplace_back(read_repeater(item));
    } else if (type == "mm") {
      // The first mode only joins paths, as every fill and stroke does anyway.
      if (number_of(item["mm"], 1) != 1 && count_curves(group) > 1) item.lose("merged paths");
    } else if (type != "no") {
      item.lose("path modifiers, such as offset and zig-zag");
    }
  }
}

}  // namespace anima::detail::art::lottie
