#pragma once

// Reads SVG path data into a `Pen`, for an outline, or into a `Path`.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "core/maths.hpp"
#include "core/text.hpp"
#include "shape/pen.hpp"
#include "shape/shapes.hpp"

namespace anima::detail {

struct SvgArc {
  double rx;
  double ry;
  double rotation;
  bool large;
  bool clockwise;
};

/// Finds the centre from the two ends, as the implementation notes of SVG describe.
template <class AnyPen>
void draw_svg_arc(AnyPen& pen, Vec2 from, Vec2 to, SvgArc arc) {
  if (from == to) return;
  const auto [cosine, sine] = direction_of(arc.rotation);
  const double dx = (double{from.x} - to.x) / 2;
  const double dy = (double{from.y} - to.y) / 2;
  // Half the chord, where the ellipse is the unit circle.
  double x = (cosine * dx + sine * dy) / arc.rx;
  double y = (cosine * dy - sine * dx) / arc.ry;
  const double half = std::sqrt(x * x + y * y);
  // With no radius it is a line, and so is a small arc too flat to tell from one.
  if (!std::isfinite(half) || half == 0 || (half < 1e-4 && !arc.large)) {
    pen.line_to(to);
    return;
  }
  if (half > 1) {
    arc.rx *= half;
    arc.ry *= half;
    x /= half;
    y /= half;
  }
  const double away = half >= 1 ? 0 : std::sqrt(1 - half * half) / half;
  const double cx = (arc.large == arc.clockwise ? -away : away) * y;
  const double cy = (arc.large == arc.clockwise ? away : -away) * x;
  const double start = degrees_of(cy - y, x - cx);
  const double small = 2 * degrees_of(away, 1);
  const double sweep = arc.large ? 360 - small : small;
  const auto narrow = [](double v) { return static_cast<float>(std::clamp(v, -1e30, 1e30)); };
  const Affine frame{narrow(cosine * arc.rx),
                     narrow(sine * arc.rx),
                     narrow(-sine * arc.ry),
                     narrow(cosine * arc.ry),
                     narrow(cosine * arc.rx * cx - sine * arc.ry * cy + from.x - dx),
                     narrow(sine * arc.rx * cx + cosine * arc.ry * cy + from.y - dy)};
  draw_arc(pen, frame, start, arc.clockwise ? start + sweep : start - sweep);
}

class PathDataReader {
 public:
  explicit PathDataReader(std::string_view data) : whole_(data), rest_(data) {}

  template <class AnyPen>
  Result<void> read(AnyPen& pen) {
    skip_spaces();
    if (rest_.empty()) return Error("the path data is empty");
    if (to_lower(rest_.front()) != 'm') return failure("it must begin with M");
    char command = 0;
    while (!rest_.empty()) {
      if (argument_count(rest_.front()) >= 0) {
        command = rest_.front();
        rest_.remove_prefix(1);
      } else if (to_lower(command) == 'z' || !starts_number()) {
        return failure("expected a command, one of M L H V C S Q T A Z");
      } else if (to_lower(command) == 'm') {
        command = command == 'm' ? 'l' : 'L';
      }
      if (Result<void> read = read_arguments(command); !read) return read;
      draw(pen, command);
      if (pen.curve_count() > max_outline_points) return too_many_points();
      skip_separator();
    }
    return {};
  }

  static Error too_many_points() {
    return Error("the path is over the limit of 100,000 points an outline");
  }

 private:
  /// -1 for a letter that is no command.
  static int argument_count(char command) {
    constexpr std::string_view commands = "zhvmltsqca";
    constexpr std::array<int, 10> counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const std::size_t found = commands.find(to_lower(command));
    return found == std::string_view::npos ? -1 : counts[found];
  }

  [[nodiscard]] bool starts_number() const {
    std::string_view ahead = rest_;
    return take_number(ahead).has_value();
  }

  void skip_spaces() {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  }

  void skip_separator() {
    skip_spaces();
    if (!rest_.empty() && rest_.front() == ',') rest_.remove_prefix(1);
    skip_spaces();
  }

  [[nodiscard]] Error failure(const std::string& cause) const {
    if (rest_.empty()) return Error("the path data ends too soon: " + cause);
    std::size_t shown = std::min<std::size_t>(rest_.size(), 12);
    while (shown < rest_.size() && (rest_[shown] & 0xc0) == 0x80) ++shown;
    return Error("the path data goes wrong at character " +
                 std::to_string(whole_.size() - rest_.size() + 1) + ", " +
                 in_quotes(front(rest_, shown)) + ": " + cause);
  }

  Result<void> read_arguments(char command) {
    const int count = argument_count(command);
    skip_spaces();
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
      if (i > 0) skip_separator();
      if (count == 7 && (i == 3 || i == 4)) {
        if (rest_.empty() || (rest_.front() != '0' && rest_.front() != '1')) {
          return failure("an arc's flag is 0 or 1");
        }
        numbers_[i] = rest_.front() == '1' ? 1 : 0;
        rest_.remove_prefix(1);
        continue;
      }
      std::string_view after = rest_;
      const std::optional<double> number = take_number(after);
      if (!number) {
        return failure(command + (" takes " + std::to_string(count)) +
                       (count == 1 ? " number" : " numbers"));
      }
      if (!(std::abs(*number) <= 1e9)) return failure("the number is too large");
      numbers_[i] = static_cast<float>(*number);
      rest_ = after;
    }
    return {};
  }

  template <class AnyPen>
  void draw(AnyPen& pen, char command) {
    const char kind = to_lower(command);
    const Vec2 base = command == kind ? at_ : Vec2{};
    const auto point = [&](std::size_t i) { return base + Vec2{numbers_[i], numbers_[i + 1]}; };
    const auto reflected = [&](char of) { return last_curve_ == of ? at_ * 2 - control_ : at_; };
    const int count = argument_count(command);
    const Vec2 to = kind == 'z'   ? first_
                    : kind == 'h' ? Vec2{base.x + numbers_[0], at_.y}
                    : kind == 'v' ? Vec2{at_.x, base.y + numbers_[0]}
                                  : point(static_cast<std::size_t>(count) - 2);
    char curve = 0;
    if (kind == 'z') {
      pen.close();
    } else if (kind == 'm') {
      pen.move_to(to);
      first_ = to;
    } else if (kind == 'c' || kind == 's') {
      const Vec2 leave = kind == 'c' ? point(0) : reflected('c');
      control_ = point(kind == 'c' ? 2 : 0);
      pen.cubic_to(leave, control_, to);
      curve = 'c';
    } else if (kind == 'q' || kind == 't') {
      control_ = kind == 'q' ? point(0) : reflected('q');
      pen.cubic_to(at_ + (control_ - at_) * (2.f / 3), to + (control_ - to) * (2.f / 3), to);
      curve = 'q';
    } else if (kind == 'a') {
      draw_svg_arc(pen, at_, to,
                   {std::abs(numbers_[0]), std::abs(numbers_[1]), numbers_[2], numbers_[3] != 0,
                    numbers_[4] != 0});
    } else {
      pen.line_to(to);
    }
    at_ = to;
    last_curve_ = curve;
  }

  std::string_view whole_;
  std::string_view rest_;
  std::array<float, 7> numbers_{};
  Vec2 at_;
  Vec2 first_;
  Vec2 control_;
  char last_curve_ = 0;
};

/// Fits a view, which is x, y, width and height, into the square from -1 to 1.
[[nodiscard]] inline Result<Affine> view_matrix(const std::array<float, 4>& view) {
  const auto [x, y, width, height] = view;
  if (!(width > 0 && height > 0)) return Error("a view's width and height must be above 0");
  return Affine::scale(2 / std::max(width, height)) *
         Affine::translate({-x - width / 2, -y - height / 2});
}

}  // namespace anima::detail
