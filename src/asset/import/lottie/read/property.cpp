#include "asset/import/lottie/read/property.hpp"

#include <algorithm>
#include <cmath>

#include "asset/diagnostics/report.hpp"
#include "asset/import/lottie/model/curves.hpp"
#include "shape/shapes.hpp"

namespace anima::detail::art::lottie {
namespace {

/// Of one property: a gradient's are the most.
constexpr std::size_t max_dimensions = 2'048;

struct Keyframe {
  double frame = 0;
  const Json* value = nullptr;
  /// The keyframe before it, which holds the ease and the curve of the approach; or itself.
  const Json* leaving = nullptr;
  /// False if its value comes from the keyframe before.
  bool has_own_value = true;
};

/// None if the property stands still.
std::vector<Keyframe> keyframes_of(const Json& value) {
  std::vector<Keyframe> keys;
  const Json* before = nullptr;
  for (const Json& key : elements_of(value)) {
    if (!member_of(key, "t").is_number()) continue;
    const Json* given = &member_of(key, "s");
    // An early exporter gives the last value only as the end of the keyframe before.
    if (given->is_null() && before != nullptr) given = &member_of(*before, "e");
    if (given->is_null() && before != nullptr) given = keys.back().value;
    const double frame = number_of(member_of(key, "t"));
    keys.push_back({keys.empty() ? frame : std::max(frame, keys.back().frame), given,
                    before != nullptr ? before : &key, key.contains("s")});
    before = &key;
  }
  return keys;
}

/// A list that is too short gives its first.
double component(const Json& value, std::size_t index, double fallback) {
  return number_of(index < elements_of(value).size() ? value[index] : value, fallback);
}

Vec2 point_of(const Json& value) {
  return {static_cast<float>(component(value, 0, 0)), static_cast<float>(component(value, 1, 0))};
}

Easing approach_to(const Keyframe& key, std::size_t dimension) {
  if (number_of(member_of(*key.leaving, "h")) == 1) return {.hold = true};
  const auto handle = [&](std::string_view side, std::string_view axis, double fallback) {
    const double given =
        component(member_of(member_of(*key.leaving, side), axis), dimension, fallback);
    return static_cast<float>(axis == "x" ? std::clamp(given, 0.0, 1.0)
                                          : std::clamp(given, -1e3, 1e3));
  };
  const Easing ease{
      {handle("o", "x", 0), handle("o", "y", 0), handle("i", "x", 1), handle("i", "y", 1)}};
  return ease.handles[0] == ease.handles[1] && ease.handles[2] == ease.handles[3] ? Easing{} : ease;
}

/// Whether a point that follows the curve at an even pace strays from the line between its ends.
bool bends(const Cubic& curve, bool may_overshoot) {
  const Vec2 chord = curve.end - curve.start;
  const float span = dot(chord, chord);
  const auto in_line = [&](Vec2 handle) {
    return std::abs(dot(handle - curve.start, {-chord.y, chord.x})) < 1e-3f;
  };
  // lottie-web ignores handles that overshoot along that very line, but for the last key of an
  // early exporter.
  if (!may_overshoot && span > 0 && in_line(curve.leave) && in_line(curve.arrive)) return false;
  return std::ranges::any_of(std::array{curve.leave, curve.arrive}, [&](Vec2 handle) {
    const float along =
        span > 0 ? std::clamp(dot(handle - curve.start, chord) / span, 0.f, 1.f) : 0;
    return length(curve.start + chord * along - handle) > 0.02f;
  });
}

/// A position whose keyframes are joined by curves.
class Route {
 public:
  explicit Route(const std::vector<Keyframe>& keys) {
    for (const Keyframe& key : keys) {
      const Vec2 end = point_of(*key.value);
      const Vec2 start = legs_.empty() ? end : legs_.back().end;
      legs_.push_back({start, start + point_of(member_of(*key.leaving, "to")),
                       end + point_of(member_of(*key.leaving, "ti")), end});
      const Easing ease = approach_to(key, 0);
      knots_.push_back({key.frame, 0, ease,
                        legs_.size() > 1 && !ease.hold && bends(legs_.back(), !key.has_own_value)});
    }
  }

  [[nodiscard]] bool is_straight() const { return std::ranges::none_of(knots_, &Knot::sampled); }

  [[nodiscard]] std::vector<Knot> knots(float Vec2::* axis) const {
    std::vector<Knot> knots = knots_;
    for (std::size_t i = 0; i < knots.size(); ++i) knots[i].value = legs_[i].end.*axis;
    return knots;
  }

  [[nodiscard]] Vec2 at(double frame) const {
    const auto [from, to, progress] = locate(knots_, frame);
    const Cubic& leg = legs_[to];
    if (from == to) return leg.end;
    if (!knots_[to].sampled)
      return leg.start + (leg.end - leg.start) * static_cast<float>(progress);
    return point_along(leg, progress);
  }

 private:
  std::vector<Knot> knots_;
  /// The approach to each knot.
  std::vector<Cubic> legs_;
};

Contour contour_of(const Json& value, bool closed) {
  const Json& shape = elements_of(value).empty() ? value : value.front();
  const Json::array_t& points = elements_of(member_of(shape, "v"));
  if (points.size() > max_outline_points) {
    throw Refusal{"it is over the limit of " + spell_count(max_outline_points) +
                  " points an outline"};
  }
  const auto handle = [&](std::string_view key, std::size_t index) {
    const Json::array_t& handles = elements_of(member_of(shape, key));
    return index < handles.size() ? point_of(handles[index]) : Vec2{};
  };
  Contour contour{.closed = number_of(member_of(shape, "c"), closed ? 1 : 0) != 0};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = point_of(points[i]);
    contour.vertices.push_back({point, point + handle("i", i), point + handle("o", i)});
  }
  return contour;
}

}  // namespace

const Json& member_of(const Json& object, std::string_view key) {
  static const Json null;
  const auto found = object.find(key);
  return found != object.end() ? *found : null;
}

const Json::array_t& elements_of(const Json& value) {
  static const Json::array_t none;
  return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

double number_of(const Json& value, double fallback) {
  const Json& first = elements_of(value).empty() ? value : value.front();
  if (first.is_boolean()) return first.get<bool>() ? 1 : 0;
  return first.is_number() ? std::clamp(first.get<double>(), -1e7, 1e7) : fallback;
}

std::string text_of(const Json& value) {
  if (value.is_number()) return value.dump();
  return value.is_string() ? value.get<std::string>() : std::string();
}

const Json::array_t& Fields::items(std::string_view key) const {
  const Json::array_t& entries = elements_of((*this)[key]);
  file_.items.spend(entries.size());
  return entries;
}

const Json& Fields::value(std::string_view key) const {
  const Json* property = &(*this)[key];
  const Json& slot = member_of(file_.slots, text_of(member_of(*property, "sid")));
  if (slot.is_object()) property = &member_of(slot, "p");
  if (member_of(*property, "x").is_string()) lose("expressions");
  return property->contains("k") ? member_of(*property, "k") : *property;
}

std::vector<Signal> Fields::signals(std::string_view key, std::size_t least,
                                    double fallback) const {
  const Json& given = value(key);
  const std::vector<Keyframe> keys = keyframes_of(given);
  const std::size_t count =
      std::max(least, elements_of(keys.empty() ? given : *keys.front().value).size());
  if (count > max_dimensions) {
    throw Refusal{"a property is over the limit of " + spell_count(max_dimensions) +
                  " numbers a key"};
  }
  file_.keyed.spend(count * keys.size());
  std::vector<Signal> signals;
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<Knot> knots;
    knots.reserve(keys.size());
    for (const Keyframe& each : keys)
      knots.push_back({each.frame, component(*each.value, i, fallback), approach_to(each, i)});
    signals.push_back(keys.empty() ? Signal(component(given, i, fallback))
                                   : Signal(std::move(knots)));
  }
  return signals;
}

Signal Fields::signal(std::string_view key, double fallback) const {
  return signals(key, 1, fallback).front();
}

Signal Fields::percent(std::string_view key, double fallback) const {
  return signal(key, fallback) * 0.01;
}

Signal2 Fields::point(std::string_view key, double fallback) const {
  if (const Fields split = of((*this)[key]); split.flag("s"))
    return {split.signal("x"), split.signal("y")};
  const std::vector<Keyframe> keys = keyframes_of(member_of((*this)[key], "k"));
  const std::vector<Signal> plain = signals(key, 2, fallback);
  if (std::ranges::none_of(keys,
                           [](const Keyframe& each) { return each.leaving->contains("to"); })) {
    return {plain[0], plain[1]};
  }
  const auto route = std::make_shared<const Route>(keys);
  if (route->is_straight()) return {plain[0], plain[1]};
  return {Signal(route->knots(&Vec2::x), [route](double frame) { return route->at(frame).x; }),
          Signal(route->knots(&Vec2::y), [route](double frame) { return route->at(frame).y; })};
}

Curve Fields::path(std::string_view key, std::string_view closed_key) const {
  const Json& given = value(key);
  auto shapes = std::make_shared<Contours>();
  const auto add_shape = [&](const Json& shape) {
    shapes->push_back(contour_of(shape, flag(closed_key)));
    file_.keyed.spend(1 + shapes->back().vertices.size());
  };
  std::vector<Knot> knots;
  for (const Keyframe& each : keyframes_of(given)) {
    knots.push_back({each.frame, static_cast<double>(knots.size()), approach_to(each, 0)});
    add_shape(*each.value);
  }
  if (shapes->empty()) add_shape(given);
  const Signal timing(std::move(knots));
  const auto at = [shapes, timing](double frame) {
    if (!timing.moves()) return shapes->front();
    const auto [from, to, progress] = locate(timing.knots(), frame);
    Contour contour = mixed((*shapes)[from], (*shapes)[to], static_cast<float>(progress));
    // As in lottie-web, the first keyframe says this for all.
    contour.closed = shapes->front().closed;
    return contour;
  };
  return {at, {timing}};
}

}  // namespace anima::detail::art::lottie
