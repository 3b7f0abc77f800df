#pragma once

// How a description hands itself to the engine: it opens a node, says what the node is, lets its
// children do the same, and closes it.

#include <anima/core/time.hpp>
#include <anima/ease/ease.hpp>
#include <anima/motion/detail/callable.hpp>
#include <anima/motion/detail/numbers.hpp>

#include <cstdint>

namespace anima::detail::motion {

class Builder;
class Engine;

inline constexpr std::int32_t endless_laps = -1;

struct Modifiers {
  std::int32_t laps = 1;
  bool yoyo = false;
  bool snap = false;
  bool keep = false;
  /// A function and not a flag, so that only programs that accumulate link it.
  void (*accumulate)(Builder& builder) = nullptr;

  friend bool operator==(const Modifiers&, const Modifiers&) = default;
};

/// How a leaf finds its two ends, given the value that it meets when it starts.
enum class Aim : std::uint8_t {
  to,
  by,
  from,
  from_to,
  turn,    // `amount` is a full turn
  offset,  // a shape adds up to `amount` to whatever else moves the value, and leaves nothing
};

/// One number of a leaf's target, and the same number of the ends that the leaf was given.
struct NumberEnds {
  void* target;
  const NumberType* type;
  const void* first;
  const void* last;
  double amount;
};

/// A lone tween of one float, which needs no tree.
struct PlainTween {
  float* target;
  float first;
  float last;
  Aim aim;
  Time length;
  const Ease* ease;
  Callable on_complete{};
};

class Builder {
 public:
  void open(const Modifiers& modifiers);
  void close();

  /// Each child starts when the last one ends.
  void sequence();
  /// Each child starts `gap` after the last one starts.
  void parallel(Time gap);
  void leaf(Time length, const Ease& ease, Aim aim = Aim::to);
  /// Comes with every leaf whose aim is `Aim::offset`.
  void enable_offsets();
  void number(const NumberEnds& ends);
  /// Comes straight after `open` if the node is to have any `hook`.
  void expect_hook() { hooked_ = true; }
  void hook(Hook hook, Callable callable);
  /// Comes just before `close`.
  void accumulate();

 private:
  friend class Engine;
  Builder(Engine& engine, std::uint32_t tree);

  std::uint32_t claim(const NumberEnds& ends);
  void merge_into_parent();
  void bundle_children();

  Engine& engine_;
  std::uint32_t tree_;
  std::uint32_t node_;
  std::uint32_t last_track_;
  /// The sibling before the node that was opened last.
  std::uint32_t previous_;
  bool hooked_ = false;
  bool full_ = false;
};

inline void accumulate_laps(Builder& builder) { builder.accumulate(); }

/// A description whose type has been forgotten.
struct Source {
  void (*emit)(const void* description, Builder& builder);
  const void* description;
};

template <class T>
void emit_as(const void* description, Builder& builder) {
  static_cast<const T*>(description)->emit(builder);
}

}  // namespace anima::detail::motion
