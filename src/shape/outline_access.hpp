#pragma once

#include <anima/shape/outline.hpp>

namespace anima::detail {

/// The engine's own way into an outline.
struct OutlineAccess {
  static const OutlineData& data(const Outline& outline) { return outline.data_; }

  /// An outline that points at the caller's arrays, which must be valid and outlive it.
  static Outline borrow(const OutlineData& data) {
    Outline outline;
    outline.data_ = data;
    return outline;
  }

  /// An outline with its own copy of the arrays.
  static Outline copy(const OutlineData& data);
};

}  // namespace anima::detail
