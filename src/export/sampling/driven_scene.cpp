#include "export/sampling/driven_scene.hpp"

#include <algorithm>
#include <utility>

#include "export/sampling/limits.hpp"
#include "figure/model/sorted_indices.hpp"
#include "library/contents.hpp"

namespace anima::exports {
namespace {

/// Keeps no more of them than an export can have frames.
void note_cues(const Cues& crossed, Time start, std::vector<detail::CueDef>& cues) {
  for (const Cue& cue : crossed) {
    if (std::cmp_greater_equal(cues.size(), max_frames)) return;
    cues.push_back(
        {start + cue.offset, std::string{cue.name}, bool(cue.voice), !cue.haptic.empty()});
  }
}

class LastingScene final : public SceneSource {
 public:
  LastingScene(const Scene& scene, Time length) : scene_(scene), length_(length) {
    note_cues(scene.at({}).update(length), {}, cues_);
  }

  [[nodiscard]] std::string_view name() const override { return scene_.name(); }
  [[nodiscard]] bool loops() const override { return scene_.loops(); }
  [[nodiscard]] Time length() const override { return length_; }
  [[nodiscard]] std::span<const detail::CueDef> cues() const override { return cues_; }
  void add_to(DrawList& list, Time time, const Placement& placement) const override {
    list.add(scene_.at(time), placement);
  }
  [[nodiscard]] std::vector<PartPose> pose(Time time) const override { return scene_.pose(time); }

 private:
  Scene scene_;
  Time length_;
  std::vector<detail::CueDef> cues_;
};

}  // namespace

MachineScene::MachineScene(const std::shared_ptr<const detail::FigureDef>& figure,
                           std::vector<InputChange> script, Time length, bool reduced)
    : name_(figure->machine->name), length_(length) {
  detail::Contents contents;
  contents.figures.push_back(figure);
  detail::LibraryAccess::assign(library_, std::move(contents));
  Animator animator{library_.figure(figure->name)};
  animator.set_reduce_motion(reduced);

  detail::sort_stably(script, [](const auto& a, const auto& b) { return a.time < b.time; });
  // Each picture replays the sway since its snapshot, so there are as many as memory allows.
  const double most = std::clamp(100'000.0 / animator.figure().part_count(), 256.0, 2'048.0);
  const Time spacing = std::max(frames(15), length * (1 / most));
  auto change = script.begin();
  for (Time now;;) {
    for (; change != script.end() && change->time <= now; ++change) {
      change->value ? animator.set(change->input, *change->value) : animator.fire(change->input);
    }
    snapshots_.push_back({now, animator});
    if (now >= length) break;
    const Time next =
        std::min({now + spacing, length, change != script.end() ? change->time : length});
    note_cues(animator.update(next - now), now, cues_);
    now = next;
  }
}

Animator MachineScene::at(Time time) const {
  const auto after =
      std::ranges::upper_bound(snapshots_, std::max(time, Time{}), {}, &Snapshot::time);
  const Snapshot& latest = *std::prev(after);
  Animator animator = latest.animator;
  animator.update(time - latest.time);
  return animator;
}

std::vector<PartPose> MachineScene::pose(Time time) const {
  const Animator animator = at(time);
  std::vector<PartPose> parts(animator.figure().part_count());
  for (int part = 0; PartPose & each : parts) {
    each = {animator.matrix(part), animator.opacity(part)};
    ++part;
  }
  return parts;
}

Scene lasting(Scene scene, Time length) {
  scene.source = std::make_shared<LastingScene>(scene, length);
  return scene;
}

}  // namespace anima::exports
