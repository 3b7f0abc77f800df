#pragma once

// A member that a build without `live_sound` does not have, neither its bytes nor its code.

#include <utility>

#include "sound/voice_def.hpp"

namespace anima::detail::sound {

/// Reach into it only under `if constexpr (built_with_live_sound)`.
template <class T>
class LiveOnly {
 public:
  LiveOnly() = default;

#ifdef ANIMA_WITHOUT_LIVE_SOUND
  template <class... Arguments>
  explicit LiveOnly(std::in_place_t /*tag*/, const Arguments&... /*arguments*/) {}

  T& operator*() const;
  T* operator->() const;
#else
  template <class... Arguments>
  explicit LiveOnly(std::in_place_t /*tag*/, Arguments&&... arguments)
      : value_(std::forward<Arguments>(arguments)...) {}

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  T value_{};
#endif
};

}  // namespace anima::detail::sound
