#pragma once

// A description says what should move and how. It does nothing until a `Tweener` plays it, and can
// be played any number of times. leaves.hpp and groups.hpp make them.

#include <anima/motion/detail/builder.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace anima {
namespace detail::motion {

template <class Body, Hook hook, class F>
struct Hooked {
  void emit(Builder& builder) const {
    builder.expect_hook();
    body.emit(builder);
    builder.hook(hook, callable(notify));
  }

  // A template, since clang 14 looks at a plain member's constraints too soon.
  template <class Inner = Body>
    requires(hook == Hook::complete && Inner::is_plain)
  [[nodiscard]] PlainTween plain() const {
    PlainTween tween = body.plain();
    tween.on_complete = callable(notify);
    return tween;
  }

  Body body;
  Notify<F, hook == Hook::update> notify;
};

struct AnyBody {
  void emit(Builder& builder) const {
    if (body) emit_body(body.get(), builder);
  }

  std::shared_ptr<const void> body;
  void (*emit_body)(const void*, Builder&) = nullptr;
};

struct DescriptionAccess;

}  // namespace detail::motion

/// What `to`, `sequence` and the rest return. Hold it in `auto` or a `Motion`. Each modifier
/// returns a changed copy, and their order does not matter.
template <class Body>
class [[nodiscard]] Description {
  static constexpr bool is_motion = std::is_same_v<Body, detail::motion::AnyBody>;

 public:
  Description()
    requires is_motion
  = default;

  template <class Other>
    requires is_motion
  Description(Description<Other> other)
      : body_{std::make_shared<Other>(std::move(other.body_)), detail::motion::emit_as<Other>},
        modifiers_(other.modifiers_) {}

  explicit Description(Body body, detail::motion::Modifiers modifiers = {})
      : body_(std::move(body)), modifiers_(modifiers) {}

  /// `plays` in all. Fewer than one plays nothing, and takes no time.
  Description repeat(int plays) const {
    return with(&detail::motion::Modifiers::laps, plays > 0 ? plays : 0);
  }
  Description forever() const {
    return with(&detail::motion::Modifiers::laps, detail::motion::endless_laps);
  }

  /// Each repeat goes on from where the last one ended, instead of replaying it. This holds for a
  /// number that nothing in this description moves but `by`.
  Description accumulate() const {
    return with(&detail::motion::Modifiers::accumulate, detail::motion::accumulate_laps);
  }

  /// There and back along the same curve is one play. Nothing is called on the way back but
  /// `on_update` and the callback of a `tween_value`.
  Description yoyo() const { return with(&detail::motion::Modifiers::yoyo, true); }

  /// Writes floor(v + 0.5).
  Description snap() const { return with(&detail::motion::Modifiers::snap, true); }

  /// The handle can still seek and restart after the end, until it is released.
  Description keep() const { return with(&detail::motion::Modifiers::keep, true); }

  /// Called once an update while this runs, after it has written. It may take the progress, which
  /// runs evenly from 0 to 1 over all the repeats, or over each lap of an endless motion.
  template <class F>
  [[nodiscard]] auto on_update(F callback) const {
    return hooked<detail::motion::Hook::update>(std::move(callback));
  }

  /// Called after the last repeat.
  template <class F>
  [[nodiscard]] auto on_complete(F callback) const {
    return hooked<detail::motion::Hook::complete>(std::move(callback));
  }

  /// Called if the play is cancelled before this has completed.
  template <class F>
  [[nodiscard]] auto on_cancel(F callback) const {
    return hooked<detail::motion::Hook::cancel>(std::move(callback));
  }

 private:
  template <class>
  friend class Description;
  friend struct detail::motion::DescriptionAccess;

  template <class Field>
  Description with(Field detail::motion::Modifiers::* field,
                   std::type_identity_t<Field> value) const {
    Description changed = *this;
    changed.modifiers_.*field = value;
    return changed;
  }

  template <detail::motion::Hook hook, class F>
  [[nodiscard]] auto hooked(F callback) const {
    using Hooked = detail::motion::Hooked<Body, hook, F>;
    return Description<Hooked>{Hooked{body_, {std::move(callback)}}, modifiers_};
  }

  Body body_;
  detail::motion::Modifiers modifiers_;
};

/// Any description, for trees that are put together at run time. Making one allocates; copying and
/// playing it do not. The default does nothing and takes no time.
using Motion = Description<detail::motion::AnyBody>;

namespace detail::motion {

template <class T>
concept Describes =
    requires(const T& value) { []<class Body>(const Description<Body>&) {}(value); };

struct DescriptionAccess {
  template <class Body>
  static void emit(const Description<Body>& description, Builder& builder) {
    const Modifiers& modifiers = description.modifiers_;
    builder.open(modifiers);
    description.body_.emit(builder);
    if (modifiers.accumulate != nullptr && modifiers.laps != 1) modifiers.accumulate(builder);
    builder.close();
  }

  /// Calls `play(source, plain)`, where `plain` is null unless the description is a `PlainTween`.
  template <class Body, class Play>
  static auto hand_over(const Description<Body>& description, const Play& play) {
    const Source source{[](const void* whole, Builder& builder) {
                          emit(*static_cast<const Description<Body>*>(whole), builder);
                        },
                        &description};
    if constexpr (requires { description.body_.plain(); }) {
      if (description.modifiers_ == Modifiers{}) {
        const PlainTween plain = description.body_.plain();
        return play(source, &plain);
      }
    }
    return play(source, nullptr);
  }
};

}  // namespace detail::motion
}  // namespace anima
