#pragma once

// What the functions of leaves.hpp put in their descriptions.

#include <anima/motion/description.hpp>
#include <anima/motion/lerp.hpp>
#include <anima/motion/route.hpp>

#include <cmath>
#include <cstdint>

namespace anima::detail::motion {

template <class T>
struct Leaf {
  static constexpr bool is_plain = std::is_same_v<T, float>;

  Leaf(T* its_target, const T& its_first, const T& its_last, double its_amount, Aim its_aim,
       Time its_length, const Ease& its_ease)
      : target(its_target),
        first(its_first),
        last(its_last),
        amount(its_amount),
        aim(its_aim),
        length(its_length),
        ease(its_ease) {}
  /// Member by member: a copy of the whole would wait for the stores that have just made it.
  Leaf(const Leaf& other)
      : Leaf(other.target, other.first, other.last, other.amount, other.aim, other.length,
             other.ease) {}
  Leaf(Leaf&& other) noexcept
      : Leaf(other.target, other.first, other.last, other.amount, other.aim, other.length,
             other.ease) {}
  Leaf& operator=(const Leaf& other) = default;
  Leaf& operator=(Leaf&& other) noexcept = default;
  ~Leaf() = default;

  void emit(Builder& builder) const {
    builder.leaf(length, ease, aim);
    if (target == nullptr) return;
    T sample = last;
    for_each_number(sample, [&](auto& number, const NumberType& type) {
      const auto offset = reinterpret_cast<char*>(&number) - reinterpret_cast<char*>(&sample);
      builder.number({reinterpret_cast<char*>(target) + offset, &type,
                      reinterpret_cast<const char*>(&first) + offset, &number,
                      HasFields<T> || type.enter != nullptr ? type.read(&number) : amount});
    });
  }

  [[nodiscard]] PlainTween plain() const
    requires is_plain
  {
    return {target, first, last, aim, length, &ease};
  }

  T* target;
  T first;
  T last;
  /// Of a lone number. Any other type keeps its amounts in `last`.
  double amount;
  Aim aim;
  Time length;
  Ease ease;
};

struct Wait {
  void emit(Builder& builder) const { builder.leaf(length, {}); }

  Time length;
};

template <class T>
auto leaf(T* target, const std::type_identity_t<T>& first, const std::type_identity_t<T>& last,
          Aim aim, Time length, const Ease& ease, double amount = 0) {
  if constexpr (check_tweenable<T>()) {
    return Description{Leaf<T>{target, first, last, amount, aim, length, ease}};
  } else {
    return Description{Wait{}};
  }
}

/// A leaf that is given a distance instead of an end.
template <class T>
Leaf<T> relative_leaf(T* target, const Amount<T>& amount, Aim aim, Time length, const Ease& ease) {
  if constexpr (Arithmetic<T>) {
    const T last = std::is_integral_v<T> ? T{} : static_cast<T>(amount);
    return {target, last, last, static_cast<double>(amount), aim, length, ease};
  } else {
    return {target, amount, amount, 0, aim, length, ease};
  }
}

/// A leaf whose way between its ends is given by `shape`.
template <class T, class Shape, bool offset = false>
struct Shaped {
  void emit(Builder& builder) const {
    if constexpr (offset) builder.enable_offsets();
    leaf.emit(builder);
    builder.hook(Hook::shape, callable(shape));
  }

  Leaf<T> leaf;
  Shape shape;
};

template <class T, class Shape>
auto wobble(T* target, const Amount<T>& amount, Time length, Shape shape) {
  if constexpr (check_tweenable<T>()) {
    return Description{
        Shaped<T, Shape, true>{relative_leaf(target, amount, Aim::offset, length, {}), shape}};
  } else {
    return Description{Wait{}};
  }
}

/// The shapes of a shake and of a punch, which run from −1 to 1.
struct ShakeShape {
  double operator()(const Moment& moment) const;

  double jolts;
  std::uint32_t seed;
};

struct PunchShape {
  double operator()(const Moment& moment) const;

  int swings;
};

struct RouteShape {
  double operator()(const Moment& moment) const {
    const Vec2 point = route.at(moment.progress);
    return moment.component == 0 ? point.x : point.y;
  }

  Route route;
};

template <class T, class F>
struct PassValue {
  static_assert(std::is_invocable_v<F&, T>, "the callback of tween_value must take the value");

  double operator()(const Moment& moment) {
    T value = anima::lerp(first, last, moment.progress);
    if (moment.snap) {
      for_each_number(value, [](auto& number, const NumberType& type) {
        type.write(std::floor(type.read(&number) + 0.5), &number);
      });
    }
    if constexpr (std::is_invocable_v<F&, T>) {
      if (can_call(function) && all_finite(point_of(value))) function(std::move(value));
    }
    return 0;
  }

  T first;
  T last;
  F function;
};

/// A leaf that writes nothing, and calls something.
template <Hook hook, class F>
struct CallbackLeaf {
  void emit(Builder& builder) const {
    builder.leaf(length, ease);
    builder.hook(hook, callable(function));
  }

  F function;
  Time length{};
  Ease ease{};
};

}  // namespace anima::detail::motion
