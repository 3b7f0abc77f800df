#pragma once

// What an `Animator` is. Its work is spread over these files:
//   animator.cpp      the public calls, which check what they are given
//   setup.cpp         making one, and carrying it over a reload
//   layers.cpp        starting clips and states, and a machine's transitions
//   update.cpp        moving every layer through a step together, with cues, bursts and sway
//   state_sounds.cpp  the cues that start and release the sounds of states
//   layered_pose.cpp  the stages of its pose

#include <anima/figure/animator.hpp>
#include <anima/figure/detail/pose_memory.hpp>

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "core/access.hpp"
#include "core/features.hpp"
#include "core/tuning.hpp"
#include "figure/animator/layer_data.hpp"
#include "figure/animator/live_bursts.hpp"
#include "figure/animator/overrides.hpp"
#include "figure/animator/sway.hpp"
#include "figure/playback/crossfade.hpp"

namespace anima::detail {

class StateSounds;

/// What a reload makes anew. Nothing in it points into a baked figure, which a reload may free.
struct AnimatorState {
  struct InputName {
    std::uint64_t hash = 0;
  };

  /// What the rest was sized for. If the figure has another definition by now, it was reloaded.
  std::shared_ptr<const FigureDef> def;

  double speed = 1;
  std::uint32_t seed = 0;
  bool paused = false;
  bool reduced = false;
  /// Whether the layers look at their transitions when the next update begins.
  bool must_look = true;
  /// Whether an input has changed since the motions and the weights were worked out.
  bool must_steer = true;

  std::vector<LayerData> layers;
  std::vector<InputName> input_names;
  /// In these a trigger is zero, and in the second row it is 1 once it has been fired.
  std::vector<float> inputs;
  std::vector<float> fired_inputs;
  /// The clips that the machine names.
  std::vector<Clip> clips;

  Overrides overrides;
  Sway sway;
  LiveBursts bursts;
  WorldPath path;
};

class AnimatorData : public AnimatorState {
 public:
  /// How many stretches of clips with cues in them one update reports.
  static constexpr std::size_t max_cue_runs = 48;

  explicit AnimatorData(Figure of);
  AnimatorData(const AnimatorData& other);
  AnimatorData& operator=(const AnimatorData& other);
  ~AnimatorData() = default;

  [[nodiscard]] const FigureData& baked() const { return *Access::data(figure); }
  [[nodiscard]] int direction() const { return speed < 0 ? -1 : 1; }

  /// Every call that changes it begins with this, and every call that reads it with the next.
  void begin_change() {
    if (tuned_for_crowds && freshness_.load(std::memory_order_relaxed) == Freshness::posed) {
      prefetch_frame();
    }
    if (built_with_reloading && baked().def != def) follow_reload();
    freshness_.store(Freshness::stale, std::memory_order_relaxed);
  }
  void begin_reading() { refresh(Freshness::steered); }
  /// The finished pose, which is worked out when it is first asked for.
  [[nodiscard]] std::span<const PartPose> pose() {
    refresh(Freshness::posed);
    return {scratch_.joints.data(), def->parts.size()};
  }

  /// If `strict`, null when the mask names a part that is not there.
  LayerData* add_layer(std::shared_ptr<const LayerDef> layer_def, bool strict);

  void play(LayerData& layer, Clip clip, const PlayOptions& options);
  void enter(LayerData& layer, int state, Time fade);
  /// Goes to its state, or else the first layer to the figure's idle and any other to nothing.
  void go_home(LayerData& layer, Time fade);
  void seek(LayerData& layer, Time time);
  [[nodiscard]] bool done(const LayerData& layer) const;

  Cues update(Time step);
  Cues release_sounds();

  Figure figure;

 private:
  enum class Freshness : std::uint8_t { stale, steered, posed, busy };

  friend class LayerSource;

  /// Asks at once for the memory that a frame reads, which among a thousand animators has left the
  /// cache since the last one.
  void prefetch_frame() const;
  void refresh(Freshness wanted);
  void set_up();
  void follow_reload();
  void carry_on(LayerData& layer, const LayerData& old);

  void steer();
  void steer(const LayerData& layer, Motion& motion, bool present) const;
  void start(LayerData& layer, Motion motion, Time fade);
  void start_next(LayerData& layer);
  void look(LayerData& layer, std::span<const float> first_inputs);
  [[nodiscard]] Time until_due(const LayerData& layer) const;

  [[nodiscard]] Time plan_stride(Time left, bool with_events);
  void advance(LayerData& layer, Time stride, Time travelled, Time distance);
  void throw_bursts(const LayerData& layer, Time from, Time travelled, Time distance, Time stride);
  void rethrow_bursts(const LayerData& layer);
  void step_sway(double share);

  void prepare_state_sounds();
  void follow_states(Time offset, bool last);
  void add_state_cues(Cues& cues);

  void blend(const LayerData& layer, const Weights& weights, const LocalPose& below) const;
  void choose_turns(LayerData& layer) const;
  /// Everything but sway, about the parts' pivots.
  [[nodiscard]] std::span<PartPose> pose_without_sway();
  void work_out_pose();

  /// A thread that reads holds it at `busy` while it brings the animator up to date.
  std::atomic<Freshness> freshness_{Freshness::stale};
  /// The definition that `freshness_` speaks of.
  std::atomic<const FigureDef*> fresh_for_{nullptr};
  PoseScratch scratch_;
  int cue_run_count_ = 0;
  /// The one more is for the cues of states.
  std::array<CueRun, max_cue_runs + 1> cue_runs_;
  /// Null until it has run a machine with a sound. It is what a mixer has been told, so no copy
  /// shares it, and it outlasts a reload and an assignment.
  std::shared_ptr<StateSounds> state_sounds_;
};

/// The engine's own way into an animator. Each gives null for one that has no figure.
struct AnimatorAccess {
  [[nodiscard]] static AnimatorData* data(const Animator& animator) { return animator.data_.get(); }

  [[nodiscard]] static AnimatorData* to_read(const Animator& animator) {
    if (animator.data_) animator.data_->begin_reading();
    return data(animator);
  }

  [[nodiscard]] static AnimatorData* to_change(const Animator& animator) {
    if (animator.data_) animator.data_->begin_change();
    return data(animator);
  }
};

}  // namespace anima::detail
