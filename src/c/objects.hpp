#pragma once

// The objects that several of the C API's files use: libraries, animators and paths.

#include <anima/figure/animator.hpp>
#include <anima/library/library.hpp>
#include <anima/shape/path.hpp>

#include <cstdint>
#include <memory>
#include <vector>

#include "c/context.hpp"

namespace anima::c {

/// Animators and the draw list share in owning it, so it may outlive its id.
struct LibraryObject : Object {
  static constexpr Kind kind = Kind::library;

  [[nodiscard]] virtual const Library& library() const { return own; }
  /// As `anima_library_poll`.
  virtual std::int32_t poll(Context* /*cx*/) { return ANIMA_RELOAD_UNCHANGED; }

  /// What a pack's library borrows.
  std::vector<std::byte> bytes;
  Library own;
  std::string message;
  /// How often it has been reloaded.
  std::uint32_t revision = 0;
  /// For each of its voices that has been played, the mixer's own copy.
  std::vector<std::pair<const void*, Voice>> heard;
};

struct AnimatorObject : Object {
  static constexpr Kind kind = Kind::animator;

  /// Keeps an update's cues, for the calls that read and play them. Gives their number.
  std::int32_t keep(const Cues& crossed);
  /// None after a reload, which may have freed what they point at.
  [[nodiscard]] std::span<const Cue> cues() const;
  /// Null, with the error set, if there is none.
  [[nodiscard]] const Cue* cue(Context* cx, std::int32_t index) const;

  std::shared_ptr<LibraryObject> library;
  /// The libraries of the figures that have been attached.
  std::vector<std::shared_ptr<Object>> lenders;
  Animator animator;

 private:
  std::vector<Cue> cues_;
  std::uint32_t cues_revision_ = 0;
};

struct PathObject : Object {
  static constexpr Kind kind = Kind::path;

  Path path;
  /// Its path is in the context's row of them, for the length of one call.
  bool in_row = false;
};

/// Adds `lender` unless it is there.
void hold(std::vector<std::shared_ptr<Object>>& lenders, const std::shared_ptr<Object>& lender);

/// Gives the mixer, if it is open, the cues that end the sounds of the animator's states.
void release_sounds(Context* cx, AnimatorObject& object);

/// Empties the draw list, and lets go of what it borrowed from.
void clear_list(Context* cx);

}  // namespace anima::c
