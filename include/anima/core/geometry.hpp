#pragma once

// Points, boxes and matrices. x runs right, y runs down, angles are degrees, clockwise on screen.

namespace anima {

struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator*(float k, Vec2 a) { return a * k; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
  constexpr Vec2& operator*=(float k) { return *this = *this * k; }
};

[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] float length(Vec2 v);

/// An upright box, from its top left corner to its bottom right.
struct Bounds {
  Vec2 min{};
  Vec2 max{};

  friend constexpr bool operator==(Bounds, Bounds) = default;
};

/// x' = a·x + c·y + e and y' = b·x + d·y + f, as in SVG and a browser canvas.
struct Affine {
  float a = 1;
  float b = 0;
  float c = 0;
  float d = 1;
  float e = 0;
  float f = 0;

  [[nodiscard]] static constexpr Affine translate(Vec2 by) { return {1, 0, 0, 1, by.x, by.y}; }
  [[nodiscard]] static constexpr Affine scale(float x, float y) { return {x, 0, 0, y, 0, 0}; }
  [[nodiscard]] static constexpr Affine scale(float by) { return scale(by, by); }
  [[nodiscard]] static Affine rotate(float degrees);

  /// Not finite when the matrix has collapsed to a line or a point.
  [[nodiscard]] Affine inverse() const;

  friend constexpr bool operator==(const Affine&, const Affine&) = default;

  friend constexpr Vec2 operator*(const Affine& m, Vec2 p) {
    return {m.a * p.x + m.c * p.y + m.e, m.b * p.x + m.d * p.y + m.f};
  }

  /// Applies `n` first, then `m`.
  friend constexpr Affine operator*(const Affine& m, const Affine& n) {
    return {m.a * n.a + m.c * n.b, m.b * n.a + m.d * n.b,       m.a * n.c + m.c * n.d,
            m.b * n.c + m.d * n.d, m.a * n.e + m.c * n.f + m.e, m.b * n.e + m.d * n.f + m.f};
  }
};

}  // namespace anima
