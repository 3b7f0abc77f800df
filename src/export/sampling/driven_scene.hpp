#pragma once

// Scenes that last as long as they are told to: a figure's machine under a script of inputs, and a
// clip that goes on past its own length. Any export can be made of either.

#include <anima/figure/animator.hpp>
#include <anima/library/library.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "export/sampling/scene.hpp"
#include "figure/model/figure_def.hpp"

namespace anima::exports {

/// Sets an input, or with no value fires a trigger.
struct InputChange {
  Time time;
  std::string input;
  std::optional<float> value;
};

class MachineScene final : public SceneSource {
 public:
  /// `figure` has a machine, which has every input of `script`.
  MachineScene(const std::shared_ptr<const detail::FigureDef>& figure,
               std::vector<InputChange> script, Time length, bool reduced);

  /// With the changes up to that time made, that time's included.
  [[nodiscard]] Animator at(Time time) const;

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] bool loops() const override { return false; }
  [[nodiscard]] Time length() const override { return length_; }
  [[nodiscard]] std::span<const detail::CueDef> cues() const override { return cues_; }
  void add_to(DrawList& list, Time time, const Placement& placement) const override {
    list.add(at(time), placement);
  }
  [[nodiscard]] std::vector<PartPose> pose(Time time) const override;

 private:
  struct Snapshot {
    Time time;
    Animator animator;
  };

  Library library_;
  std::string name_;
  Time length_;
  /// At each change and at even times between, so that no picture is far from one.
  std::vector<Snapshot> snapshots_;
  std::vector<detail::CueDef> cues_;
};

/// The scene for `length`, in which its loop goes round again or its one-shot holds.
[[nodiscard]] Scene lasting(Scene scene, Time length);

}  // namespace anima::exports
