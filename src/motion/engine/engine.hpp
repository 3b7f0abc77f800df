#pragma once

// What a Tweener is. An update has four parts:
//
//  1. Plays that were made since the last one start, in order.
//  2. The kernel writes every lane's value at the end of the step, and finds the plain plays that
//     end.
//  3. Those endings and the trees' events happen in order of time. Callbacks run only here and in
//     part 1.
//  4. Trees that are awake write their values, and hand what they can to lanes.
//
// A tree with nothing but floats in motion then sleeps until its next event. Every number that is
// being written has exactly one writer, found by its address. Shakes and punches are added on top.

#include <anima/motion/tweener.hpp>

#include "motion/callbacks/callbacks.hpp"
#include "motion/lanes/lanes.hpp"
#include "motion/lanes/offsets.hpp"
#include "motion/storage/records.hpp"
#include "motion/tree/event_queue.hpp"

namespace anima::detail::motion {

/// Past this many in one step, laps are skipped and a play that jumps waits for the next step.
inline constexpr std::uint32_t most_laps = 10'000;

/// Each group has at most this many children, so that finding the next event takes no long search.
inline constexpr int fan_out = 8;

/// Whether the values that a play moves may still be touched as it is dropped.
enum class Targets : bool { maybe_freed, alive };

class Engine : public Counted {
 public:
  // successors.cpp
  Playback play(Source source, const PlainTween* plain);

  // plays.cpp: a play's end.
  /// Its tweener has gone.
  void close();
  void cancel(Id play);
  /// These two take a scope's list, or `no_id` for every play.
  void stop_all(Id list);
  void reset(Id list, Targets targets);
  [[nodiscard]] std::size_t count() const { return count_; }

  // capacity.cpp
  void reserve(std::size_t capacity);
  void fix() { fixed_ = true; }
  [[nodiscard]] std::size_t capacity() const;
  [[nodiscard]] std::size_t memory() const;

  // scopes.cpp
  Playback play_in(const ScopeState& scope, Source source, const PlainTween* plain);
  Id add_list();
  void remove_list(Id list);
  void apply(const ScopeState& scope);
  [[nodiscard]] std::size_t count(Id list) const;
  void set_reduced(bool on);
  [[nodiscard]] bool reduced() const { return reduced_; }

  // update.cpp
  void update(Time step);

  // control.cpp: what a handle does to a live play.
  void pause(Id play, bool paused);
  void set_speed(Id play, double speed);
  void seek(Id play, Time time);
  void restart(Id play);
  void finish(Id play);
  void release(Id play);
  [[nodiscard]] Ticks elapsed(Id play) const;
  [[nodiscard]] Ticks duration(Id play) const;
  [[nodiscard]] float progress(Id play) const;
  [[nodiscard]] const Play& record(Id play) const { return plays_[play]; }
  /// Null for a plain play.
  [[nodiscard]] Tree* tree_of(Id play) const {
    return plays_[play].is_tree ? &trees_[plays_[play].tree] : nullptr;
  }

 private:
  friend class Builder;

  /// How a tree is being walked: how far it will go, and whether its callbacks are wanted.
  struct Walk {
    Ticks limit;
    bool silent;
  };
  struct View;
  struct SortKey {
    std::uint32_t key;
    Id play;
  };
  struct List {
    Id first = no_id;
  };

  /// How many plays ahead a short loop prefetches.
  static constexpr std::size_t prefetch_batch = 24;
  /// The same for plays that complete, each of which takes far longer. Measured on Zen 3 under
  /// churn: 3 and 8 are alike, and batches of 24 take a tenth more time.
  static constexpr std::size_t endings_ahead = 4;

  /// What `step` returns when a group has come back and its `tween_value`s are to be told.
  static constexpr Id values_due = no_id - 1;

  // capacity.cpp
  [[nodiscard]] bool has_capacity(std::size_t used) const { return !fixed_ || used < capacity_; }
  [[nodiscard]] bool has_node_capacity() const {
    return has_capacity(nodes_.used() - bundle_count_ + plain_count_);
  }
  void reserve_writers(std::size_t writers);
  void reserve_trees(std::size_t trees);

  // plays.cpp
  Id add_tree(Source source);
  Id add_lane(Id curve, Ticks length);
  Tree* build(Id play, Source source);
  void free_tree(Tree& tree);
  void enqueue(Id id, Play& play) {
    const Id last = std::exchange(queue_.previous, id);
    (last != no_id ? plays_[last].queue : queue_).next = id;
    play.queue = {last, no_id};
    play.phase = Phase::queued;
  }
  void dequeue(Play& play) {
    if (play.phase != Phase::queued) return;
    const Links links = play.queue;
    (links.previous != no_id ? plays_[links.previous].queue : queue_).next = links.next;
    (links.next != no_id ? plays_[links.next].queue : queue_).previous = links.previous;
    play.phase = Phase::running;
  }
  void halt(Id play, Phase phase);
  void notify_end(Tree& tree);
  void retire(Id play);
  void retire_if_over(Id play, std::uint64_t serial);

  // scopes.cpp
  void join(Id play, const ScopeState& scope);
  void leave(Id play);
  void adopt(Tree& tree, const ScopeState& scope);
  void refresh_reduced(Tree& tree);
  [[nodiscard]] Id first_play(Id list) const;
  [[nodiscard]] Id next_play(Id list, Id play) const;

  // plain.hpp and plain.cpp: a lone tween of one float.
  [[nodiscard]] inline bool can_be_plain(const PlainTween& tween) const;
  /// Whether Reduce Motion replaces the curve, which takes a tree.
  [[nodiscard]] bool calms(Id curve) const { return reduced_ && reverses_(lanes_, curve); }
  inline Placed<Play> add_plain(const PlainTween& tween, Id curve, Id lane);
  inline Playback issue(Placed<Play> made, Callable on_complete);
  inline void retire_plain(Id id, Play& play);
  Playback play_afresh(Source source, const PlainTween* plain);
  void start_plain(Play& play);
  void write_plain(const Play& play);
  void halt_plain(Play& play);
  Tree& promote(Id play);

  // successors.cpp
  Playback play_successor(Source source, const PlainTween& tween);
  void start_successors(std::uint64_t newest);

  // endings.cpp
  void run_endings();
  void prefetch_ending(std::size_t ending) const;
  void complete_plain(Id id, Play& play);
  std::size_t order_endings(std::size_t candidates);
  void sort_endings(std::size_t count, std::uint32_t least, std::uint32_t range);
  [[nodiscard]] EventTime ending_of(Id play) const {
    return {after(plays_[play].start, plays_[play].length), plays_[play].serial};
  }

  // update.cpp
  void start_queued();
  void prefetch_starts() const;
  void wake(Tree& tree);
  bool fire(Tree& tree, Id callback);
  void complete(Tree& tree);

  // clock.cpp: a tree's place in time.
  [[nodiscard]] Ticks reach(const Tree& tree, Instant at) const;
  [[nodiscard]] Ticks position_now(const Tree& tree) const;
  [[nodiscard]] Ticks wait_for(const Tree& tree, Ticks position) const;
  [[nodiscard]] Ticks wait_for_event(const Tree& tree) const;
  void catch_up(Tree& tree, bool stopping = true);
  void retime(Tree& tree);
  void schedule(Tree& tree);
  void keep_awake(Tree& tree);
  void let_sleep(Tree& tree);
  void reset_step_counts(Tree& tree) const;

  // control.cpp
  void apply_speed(Tree& tree);
  void jump(Tree& tree, Ticks position);
  void walk_silently(Tree& tree, Ticks limit);
  void rewind_and_complete(Tree& tree);

  // walk.cpp: a tree's events, one at a time.
  Id step(Tree& tree, Walk walk);
  [[nodiscard]] Id earliest_child(const Node& group) const;
  void respin(const Tree& tree, Id id);
  Id begin_pass(Tree& tree, Id id, Walk walk);
  Id end_pass(Tree& tree, Id id, Walk walk);
  Id next_hook(const Tree& tree, Id id, Walk walk);

  // sample.cpp: a tree's values at any time, without walking there.
  void sample_tree(const Tree& tree, Id id, Ticks begin, Ticks elapsed, View view);
  void sample_pass(const Tree& tree, Id id, Ticks begin, std::int64_t pass, Ticks into, View view);
  void propose(const Tree& tree, Id leaf, Ticks start, double progress, bool running,
               const View& view);
  void write_candidates(const Tree& tree, Id id);
  void write_reversed(const Tree& tree, Id id, Ticks into);
  void place(Tree& tree, Ticks position);
  void rewind(Tree& tree);

  // writers.cpp: who writes each number.
  [[nodiscard]] void* target_of(Id writer) const;
  void take_over(void* target, Id writer);
  void evict(Id writer);
  void hold(Id claim, Id holder);
  void release_claim(Id claim);
  void drop_lane(Id& lane) {
    if (lane != no_id) lanes_.remove(std::exchange(lane, no_id));
  }
  void hold_all(const Tree& tree, Id id);
  void release_claims(Id id);
  void release_claims(const Tree& tree);
  void clear_offsets(const Tree& tree, Targets targets = Targets::alive);

  // values.cpp: what is written.
  [[nodiscard]] static bool rests(const Tree& tree, const Node& node) {
    return tree.reduced && node.looped;
  }
  [[nodiscard]] const Ease& ease_of(const Tree& tree, const Node& leaf) const;
  void start_leaf(const Tree& tree, Id leaf);
  void read_start(const Node& leaf, Id lead);
  [[nodiscard]] double shift_of(const Track& track) const;
  double shape_at(const Tree& tree, const Track& track, double progress);
  void write(const Tree& tree, const Track& track, double progress, double shift);
  void write_leaf(const Tree& tree, Id leaf, double progress);
  bool write_running(const Tree& tree, Id id, bool to_lanes = false);
  void write_for_callback(Tree& tree);
  bool hand_to_lanes(const Tree& tree, Id leaf);

  // watchers.cpp: `on_update` and `tween_value`.
  void set_pending(Callback& watcher, bool pending);
  bool notify_under(const Tree& tree, Id id, WatchState state, std::uint8_t hooks);
  void mark_watchers(const Tree& tree, const Node& node, float share, double progress,
                     WatchState state, bool values_only);
  bool notify_watchers(const Tree& tree, bool values_only);

  /// Calls `visit(track)` for every track at or under the node `id`.
  template <class Visit>
  void for_each_track(Id id, const Visit& visit) {
    Id track = nodes_[id].first_track;
    for (Id left = nodes_[id].track_count; left > 0; --left, track = tracks_[track].next) {
      visit(tracks_[track]);
    }
  }

  Pool<Play, tuned_for_crowds ? 6 : 4> plays_;
  Pool<Tree> trees_;
  Pool<Node> nodes_;
  Pool<Track> tracks_;
  Pool<Claim> claims_;
  Pool<Stride> strides_;
  Pool<List> lists_;
  Callbacks callbacks_;
  Lanes lanes_;
  Offsets offsets_;
  IdTable writers_;
  EventQueue events_;
  Row<Id> awake_;
  Row<Id> endings_;
  Row<SortKey> sort_keys_;

  /// The last play that waits to start, and the first.
  Links queue_{no_id, no_id};
  /// Set when Reduce Motion is first asked for, so that other programs do not link it.
  bool (*reverses_)(const Lanes& lanes, Id curve) = nullptr;
  /// The plain play whose `on_complete` is running.
  Play* completing_ = nullptr;
  /// How many of `endings_` the last update used.
  std::size_t ending_count_ = 0;
  std::size_t awake_count_ = 0;
  std::size_t count_ = 0;
  /// Each has a node and a track set aside, in case it has to become a tree.
  std::size_t plain_count_ = 0;
  std::size_t bundle_count_ = 0;
  /// How many claims belong to shakes and punches.
  std::size_t offset_count_ = 0;
  /// How many leaves have been written or sampled since this was last set to zero.
  std::size_t leaves_visited_ = 0;
  std::size_t capacity_ = 0;
  std::uint64_t last_serial_ = 0;
  std::uint64_t last_epoch_ = 0;
  Instant now_ = 0;
  Instant step_end_ = 0;
  std::uint32_t updates_ = 0;
  bool updating_ = false;
  /// Values in memory may be from another moment of this step.
  bool stale_ = false;
  bool fixed_ = false;
  bool reduced_ = false;
  bool closed_ = false;
};

}  // namespace anima::detail::motion
