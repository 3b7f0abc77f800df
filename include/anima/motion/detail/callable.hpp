#pragma once

// Lets the engine keep a copy of a callback whose type it does not know.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>

namespace anima::detail::motion {

/// What a callback is for. A node keeps its callbacks in this order.
enum class Hook : std::uint8_t { call, value, update, complete, cancel, shape };

struct Moment {
  float progress = 0;
  /// Which of its target's numbers a shape is asked for.
  int component = 0;
  bool snap = false;
};

/// Room for 32 bytes of captures beside the two ends of a `tween_value`.
inline constexpr std::size_t callable_capacity = 64;

struct CallableType {
  void (*copy)(const void* from, void* storage);
  /// Only a shape's result means anything.
  double (*invoke)(void* storage, const Moment& moment);
  /// Null when there is nothing to do.
  void (*destroy)(void* storage);
  std::size_t size;
};

struct Callable {
  const CallableType* type = nullptr;
  const void* object = nullptr;
};

/// Holds what does not fit `callable_capacity`.
template <class F>
struct Boxed {
  explicit Boxed(const F& from) : function(std::make_unique<F>(from)) {}
  double operator()(const Moment& moment) const { return (*function)(moment); }

  std::unique_ptr<F> function;
};

template <class F>
struct CallableOf {
  using Stored = std::conditional_t<sizeof(F) <= callable_capacity && alignof(F) <= alignof(double),
                                    F, Boxed<F>>;

  static Stored& in(void* storage) { return *std::launder(static_cast<Stored*>(storage)); }
  static void copy(const void* from, void* storage) {
    new (storage) Stored(*static_cast<const F*>(from));
  }
  static double invoke(void* storage, const Moment& moment) { return in(storage)(moment); }
  static void destroy(void* storage) { in(storage).~Stored(); }

  static constexpr CallableType type{
      copy, invoke, std::is_trivially_destructible_v<Stored> ? nullptr : destroy, sizeof(Stored)};
};

template <class F>
Callable callable(const F& function) {
  return {&CallableOf<F>::type, &function};
}

/// False for a null function pointer or an empty `std::function`.
template <class F>
bool can_call(const F& function) {
  if constexpr (std::is_pointer_v<F> || requires { function.operator bool(); }) {
    return static_cast<bool>(function);
  } else {
    return true;
  }
}

/// A user's callback, which takes nothing or, where `with_progress`, perhaps a float.
template <class F, bool with_progress = false>
struct Notify {
  static constexpr bool fits =
      std::is_invocable_v<F&> || (with_progress && std::is_invocable_v<F&, float>);
  static_assert(fits,
                "a callback takes no arguments; only on_update's may take the progress, a float");
  static_assert(std::is_copy_constructible_v<F>,
                "a callback is copied each time it is played: capture by reference or shared_ptr");

  double operator()([[maybe_unused]] const Moment& moment) {
    if (!can_call(function)) return 0;
    if constexpr (with_progress && std::is_invocable_v<F&, float>) {
      static_cast<void>(function(moment.progress));
    } else if constexpr (std::is_invocable_v<F&>) {
      static_cast<void>(function());
    }
    return 0;
  }

  F function;
};

}  // namespace anima::detail::motion
