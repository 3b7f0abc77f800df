#pragma once

// What an `anima_context` is: the objects that ids stand for, the latest error, and the draw list.
// Every function of the C API runs its body through `guarded` or `with`, which check the context
// and the id, and let no exception out.

#include <anima/anima.h>
#include <anima/render/draw_list.hpp>

#include <atomic>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace anima::c {

enum class Kind : std::uint8_t { library, animator, path, motion, tweener, playback, sound };

/// The base of what an id stands for, and of the parts of a context that are made on first use.
struct Object {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;
};

/// An id is a slot's number under a serial number. Each table starts its serials somewhere else, so
/// another context's id is told from ours as a stale one is.
class ObjectTable {
 public:
  static constexpr int index_bits = 22;

  ObjectTable();

  [[nodiscard]] static std::size_t index_of(std::uint64_t id) {
    return static_cast<std::size_t>(id & ((1U << index_bits) - 1));
  }
  /// An id that has not been given out, for a slot of this table or of another.
  [[nodiscard]] std::uint64_t fresh_id(std::size_t index);

  /// Zero if the table is full.
  [[nodiscard]] std::uint64_t add(Kind kind, std::shared_ptr<Object> object);
  /// Null if there is none.
  [[nodiscard]] const std::shared_ptr<Object>* find(Kind kind, std::uint64_t id) const;
  /// The id must be one that `find` finds.
  void remove(std::uint64_t id);

 private:
  struct Slot {
    std::shared_ptr<Object> object;
    std::uint64_t id = 0;
    /// Of a free slot: the next one's number, plus one.
    std::uint32_t next_free = 0;
    Kind kind = Kind::library;
  };

  std::vector<Slot> slots_;
  std::uint32_t first_free_ = 0;
  std::uint32_t serial_;
};

/// What a failed call returns: zero, of whichever type the call has.
struct Failure {
  template <class T>
  operator T() const {
    return T{};
  }
};

struct Audio;
struct TweenerObject;

}  // namespace anima::c

// NOLINTNEXTLINE(readability-identifier-naming): the C header names it.
struct anima_context {
  using Failure = anima::c::Failure;
  using Kind = anima::c::Kind;
  using Object = anima::c::Object;

  /// The message is the pieces, joined.
  Failure fail(std::initializer_list<std::string_view> pieces);
  Failure fail(const char* text);
  Failure fail_stale(Kind kind, std::uint64_t id);
  /// Takes no memory.
  void fail_with(const std::exception& exception) noexcept;

  // Each of these is true, or else sets the error.
  bool given(const void* pointer, const char* name);
  /// An array may be null if it is empty.
  bool given(const void* array, std::int32_t count, const char* name);
  bool finite(std::initializer_list<double> numbers);
  /// For a constant that runs from 0 to `last`.
  bool known(std::int32_t constant, std::int32_t last, const char* name);

  /// Zero, with the error set, if there is no room.
  std::uint64_t add(Kind kind, std::shared_ptr<Object> object);

  /// Null, with the error set, for an id that is not a live one of `T`'s kind.
  template <class T>
  T* find(std::uint64_t id) {
    const std::shared_ptr<Object>* found = objects.find(T::kind, id);
    if (found == nullptr) fail_stale(T::kind, id);
    return found != nullptr ? static_cast<T*>(found->get()) : nullptr;
  }

  /// The id must be one that `find` finds.
  template <class T>
  [[nodiscard]] std::shared_ptr<T> share(std::uint64_t id) const {
    return std::static_pointer_cast<T>(*objects.find(T::kind, id));
  }

  /// The text of the error, which is `message` or a constant.
  const char* error = "";
  std::string message;
  anima::c::ObjectTable objects;

  anima::DrawList list;
  /// What the list borrows outlines from.
  std::vector<std::shared_ptr<Object>> lenders;

  // Each is made by the file that uses it, so a program links only what it calls.
  std::unique_ptr<Object> rasterizer;
  std::unique_ptr<Object> mesh;
  std::unique_ptr<Object> eases;
  std::unique_ptr<Object> audio_owner;
  /// The same, as the audio thread finds it.
  std::atomic<anima::c::Audio*> audio{nullptr};

  /// The tweener whose motions are posting events.
  anima::c::TweenerObject* running = nullptr;
  /// Why a motion could not be made, for the call that is then given its zero id.
  std::string motion_error;

  /// Room for what a call converts on its way in or out.
  std::vector<anima::GradientStop> stops;
  std::vector<anima::Path> paths;
  std::vector<anima_pulse> pulses;
};

namespace anima::c {

using Context = anima_context;

/// A part of a context that is made on first use.
template <class T>
T& part_of(std::unique_ptr<Object>& part) {
  if (!part) part = std::make_unique<T>();
  return static_cast<T&>(*part);
}

/// Gives `body()` as a `Result`, or zero if there is no context or something is thrown.
template <class Result, class Body>
Result guarded(Context* cx, Body body) noexcept {
  if (cx == nullptr) return {};
  cx->error = "";
#ifdef __cpp_exceptions
  try {
    return body();
  } catch (const std::exception& exception) {
    cx->fail_with(exception);
  } catch (...) {
    cx->error = "something unknown went wrong";
  }
  return {};
#else
  return body();
#endif
}

/// The same for `body(object)`. A body that returns nothing gives 1.
template <class T, class Result = anima_bool, class Body>
Result with(Context* cx, std::uint64_t id, Body body) noexcept {
  return guarded<Result>(cx, [&]() -> Result {
    T* object = cx->find<T>(id);
    if (object == nullptr) return {};
    if constexpr (std::is_void_v<decltype(body(*object))>) {
      body(*object);
      return 1;
    } else {
      return body(*object);
    }
  });
}

/// Calls `last_words(object)`, and removes it. Success leaves the error as it was, so that a
/// garbage collector may destroy things between another call and the reading of its error.
template <class T, class LastWords>
anima_bool destroy(Context* cx, std::uint64_t id, LastWords last_words) noexcept {
  const char* before = cx != nullptr ? cx->error : nullptr;
  return with<T>(cx, id, [&](T& object) {
    last_words(object);
    cx->objects.remove(id);
    cx->error = before;
  });
}

template <class T>
anima_bool destroy(Context* cx, std::uint64_t id) noexcept {
  return destroy<T>(cx, id, [](const T&) {});
}

/// The engine's names are whole `std::string`s, and so end in a zero.
[[nodiscard]] inline const char* c_text(std::string_view name) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
  return name.empty() ? "" : name.data();
}

}  // namespace anima::c
