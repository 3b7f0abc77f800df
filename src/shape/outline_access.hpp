#pragma once

// The engine's own way into an `Outline`, for those who make, store and draw one.

#include <anima/shape/outline.hpp>

#include <memory>
#include <utility>

namespace anima::detail {

struct OutlineAccess {
  static const OutlineData& data(const Outline& outline) { return outline.data_; }
  static OutlineData& edit(Outline& outline) { return outline.data_; }

  /// An outline that points at the caller's arrays, which must be valid and outlive it.
  static Outline borrow(const OutlineData& data) {
    Outline outline;
    outline.data_ = data;
    outline.data_.untangled = nullptr;
    return outline;
  }

  /// An outline with its own copy of the arrays.
  static Outline copy(const OutlineData& data);

  static void attach(Outline& outline, std::shared_ptr<const Untangled> untangled) {
    outline.data_.untangled = untangled.get();
    outline.untangled_ = std::move(untangled);
  }
};

}  // namespace anima::detail
