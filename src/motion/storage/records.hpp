#pragma once

// What the engine keeps. A play is either plain, which is one record and one lane, or a tree of
// nodes. A leaf has a track for each number that it moves, and all of a tree's tracks on one number
// share a claim. Each record's first member is an id, which its pool overwrites when it is removed.

#include <anima/motion/detail/builder.hpp>

#include "motion/storage/pool.hpp"
#include "motion/storage/ticks.hpp"

namespace anima::detail::motion {

/// Tells a claim from a plain play among the owners of lanes, and in the table of writers.
inline constexpr Id claim_bit = Id{1} << 31;
/// Marks a claim whose tree is still being built.
inline constexpr Id building_bit = Id{1} << 30;
/// Marks the link from a scope's first play back to its list.
inline constexpr Id list_bit = Id{1} << 31;

struct Links {
  Id previous;
  Id next;
};

enum class Phase : std::uint8_t { queued, running, completed, cancelled };

/// One call of `Tweener::play`. It fills one cache line.
struct Play {
  union {
    Id lane = no_id;
    Id tree;
  };
  Id on_complete = no_id;
  /// Counts every play ever made, so it is both a handle's generation and the order of plays.
  std::uint64_t serial = 0;
  union {
    Links queue{no_id, no_id};
    Instant start;
  };
  Ticks length = 0;
  float* target = nullptr;
  float from = 0;
  float to = 0;
  /// The other plays of its scope.
  Links peers{no_id, no_id};
  Id curve = no_id;
  Phase phase = Phase::queued;
  Aim aim = Aim::to;
  bool live : 1 = true;
  bool is_tree : 1 = false;
  /// Another play has taken its value over.
  bool lost : 1 = false;
  /// The table of writers names it. One that is not running only keeps the place; see
  /// successors.cpp.
  bool listed : 1 = false;
  /// It is queued, and its lane has been launched already.
  bool launched : 1 = false;

  [[nodiscard]] bool ended() const { return phase >= Phase::completed; }
};

/// Callbacks see their whole play as of their own time, as long as that takes no more than writing
/// this many leaves for each, and this many more in an update. A leaf takes about 20 ns.
inline constexpr std::int64_t leaves_a_callback = 100;
inline constexpr std::int64_t leaves_a_round = 10'000;

/// What the kernel does not need of a play that is not plain.
struct Tree {
  Id id = no_id;
  Id play = no_id;
  Id root = no_id;
  Id claims = no_id;
  /// Its `on_update` and `tween_value` callbacks, and its `on_cancel` ones: the last, and the
  /// first.
  Links watchers{no_id, no_id};
  Links cancel_callbacks{no_id, no_id};
  Id event = no_id;
  Id awake = no_id;

  /// Its place in the order of plays, which a restart renews.
  std::uint64_t order = 0;
  /// Changes whenever it ends or jumps, so that whoever ran a callback can tell.
  std::uint64_t epoch = 0;

  /// As far as it has been worked out. It was at `origin` at `anchor`, and has moved at `rate`.
  Ticks position = 0;
  Ticks origin = 0;
  Instant anchor = 0;
  double rate = 0;
  /// Its rate when it is not held up: the size of the product of these two.
  double pace = 1;
  double speed = 1;
  double scope_speed = 1;

  /// The last update that it woke in, and that its watchers were told of.
  std::uint32_t woken = 0;
  std::uint32_t notified = 0;
  /// Laps are counted afresh for each update, seek and finish, and jumps for each update.
  std::uint32_t round = 1;
  std::uint32_t jumps = 0;
  /// How many more leaves may be written for the sake of callbacks in this round; see `fire`.
  std::int64_t leaf_budget = 0;

  bool backward = false;
  bool paused = false;
  bool scope_paused = false;
  bool reduced = false;
  bool scope_reduced = false;
  bool kept = false;
  bool finishing = false;
  /// It has ended, and has not yet said so.
  bool notifying = false;
  bool has_loops = false;
  /// It has an endless loop of no length.
  bool spins = false;
  /// Some of its claims may have lanes.
  bool has_lanes = false;

  void begin_round() {
    ++round;
    leaf_budget = leaves_a_round;
  }
};

/// A bundle is the engine's own: it holds some of the children of a wide group.
enum class NodeKind : std::uint8_t { leaf, sequence, parallel, bundle };

/// A pass is one way of one lap. `between` waits for a later lap; `closing` has callbacks to fire.
enum class Stage : std::uint8_t { waiting, between, running, closing, done };

/// A leaf or a group.
struct Node {
  Id sibling = no_id;
  Id parent = no_id;
  Id first_child = no_id;
  /// The tracks at or under it: a stretch of its tree's one list of them. A bundle lists none.
  Id first_track = no_id;
  Id track_count = 0;
  Id hooks = no_id;
  /// The next hook to fire when closing. While it is built, its last child.
  Id cursor = no_id;
  Id curve = no_id;
  Id shape = no_id;
  std::int32_t laps = 1;

  /// From the start of its parent's pass.
  Ticks offset = 0;
  /// Of one pass, and of all of them.
  Ticks length = 0;
  Ticks total = 0;

  /// Places in the play: where it began, and where it or anything in it next has something to do.
  Ticks begin = 0;
  Ticks next = 0;
  /// While a group is built: how many groups that were merged into it are still open.
  std::int64_t pass = 0;
  /// The pass whose values are being written, which a sampling sets too. Strides count it.
  std::int64_t written_pass = 0;

  std::uint32_t round = 0;
  std::uint32_t laps_this_round = 0;
  NodeKind kind = NodeKind::sequence;
  Stage stage = Stage::waiting;
  Aim aim = Aim::to;
  bool yoyo = false;
  bool snap = false;
  bool accumulates = false;
  /// A bit for each kind of `Hook` that may be pending at or under it.
  std::uint8_t pending_hooks = 0;
  /// It, or something around it, goes on for ever.
  bool looped = false;
  /// It was given a number that is not finite, and so writes nothing.
  bool invalid = false;

  [[nodiscard]] bool is_leaf() const { return kind == NodeKind::leaf; }
  [[nodiscard]] bool spins() const { return length == 0 && laps == endless_laps; }
  [[nodiscard]] bool returns_on(std::int64_t which) const { return yoyo && which % 2 == 1; }
  [[nodiscard]] int passes_a_lap() const { return yoyo ? 2 : 1; }
  [[nodiscard]] Ticks pass_begin() const { return plus(begin, times(length, pass)); }

  /// How far along its curve a leaf is, `into` ticks into the pass `which`.
  [[nodiscard]] double progress(std::int64_t which, Ticks into) const {
    const Ticks along = returns_on(which) ? length - into : into;
    if (length == 0) return returns_on(which) ? 0 : 1;
    return static_cast<double>(along) / static_cast<double>(length);
  }

  /// How far through all its laps it is after `elapsed`; if they never end, through the present
  /// one.
  [[nodiscard]] float share(Ticks elapsed) const {
    const Ticks whole = laps == endless_laps ? times(length, passes_a_lap()) : total;
    if (whole == 0) return 1;
    const Ticks part = laps == endless_laps ? elapsed % whole : std::min(elapsed, whole);
    return static_cast<float>(static_cast<double>(part) / static_cast<double>(whole));
  }
};

/// A number of any type, as it lies in memory.
using RawNumber = std::array<std::byte, 8>;

/// One number of one leaf.
struct Track {
  Id next = no_id;
  Id claim = no_id;
  Id leaf = no_id;
  /// The first of a colour's four tracks; for any other, itself.
  Id lead = no_id;
  Id strides = no_id;
  const NumberType* type = nullptr;
  /// What it found when it first started, and its two ends, which are written verbatim.
  RawNumber before{};
  RawNumber first{};
  RawNumber last{};
  /// The ends in the space in which they are mixed. Until it has started, `to` is its amount.
  double from = 0;
  double to = 0;
  std::uint8_t component = 0;
  std::uint8_t channel = 0;
  bool started = false;
};

/// How much further on a track starts with each lap of a node around it that accumulates.
struct Stride {
  Id next = no_id;
  Id node = no_id;
  double distance = 0;
};

/// The track that a sampling has so far found to be a number's latest writer.
struct Candidate {
  Id track = no_id;
  /// The leaf, or the group on its way back, that makes it, and when that started. A start that
  /// lies ahead is given as −1 − start, so that the earliest of those is the greatest.
  Id source = no_id;
  Ticks start = 0;
  /// The same for the leaf inside such a group.
  Ticks inner_start = 0;
  /// Negative before the leaf's start.
  double progress = 0;
  /// What the track's strides add.
  double shift = 0;
  bool running = false;
};

/// One number that a tree moves. Each track of a shake or a punch has a claim to itself.
struct Claim {
  Id next = no_id;
  Id tree = no_id;
  /// The node that is writing it.
  Id holder = no_id;
  Id lane = no_id;
  void* target = nullptr;
  Candidate candidate;
  /// For a shake or a punch: the number's type, and what is being added to it now.
  const NumberType* offset_type = nullptr;
  double offset = 0;
  bool lost = false;

  [[nodiscard]] bool adds() const { return offset_type != nullptr; }
};

/// The order in which watchers are told, so that the latest leaf has the last word.
enum class WatchState : std::uint8_t { ahead, ended, running };

struct LargeCapture {
  alignas(double) std::byte storage[callable_capacity];
};

/// A user's callback, or a leaf's shape, with a copy of what it captured.
struct Callback {
  /// The node's next hook.
  Id next = no_id;
  Id node = no_id;
  const CallableType* type = nullptr;
  /// Among its tree's watchers, or its `on_cancel` callbacks.
  Links list{no_id, no_id};
  float progress = 0;
  Hook hook = Hook::call;
  WatchState state = WatchState::ahead;
  std::uint8_t calls_under_way = 0;
  /// A watcher has something new to be told.
  bool pending : 1 = false;
  /// Its play went while it was being called.
  bool orphan : 1 = false;
  /// It fills the record's one cache line. For a larger copy it holds the id of a `LargeCapture`.
  alignas(double) std::byte storage[32];

  [[nodiscard]] bool watches() const { return hook == Hook::value || hook == Hook::update; }
};

}  // namespace anima::detail::motion
