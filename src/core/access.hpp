#pragma once

// Makes and opens the public handles, whose insides are private to the engine.

#include <anima/core/handle.hpp>

namespace anima::detail {

/// The friend of every `Handle`.
struct Access {
  /// Null for an empty handle.
  template <class Data>
  static const Data* data(const Handle<Data>& handle) {
    return handle.data();
  }

  /// `slot` must outlive the handle.
  template <class Public, class Data>
  static Public handle(const Data* const* slot) {
    Public made;
    static_cast<Handle<Data>&>(made).slot_ = slot;
    return made;
  }
};

}  // namespace anima::detail
