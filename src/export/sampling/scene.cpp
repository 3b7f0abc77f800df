#include "export/sampling/scene.hpp"

#include <array>

#include "figure/model/definition.hpp"
#include "render/list/list_access.hpp"

namespace anima::exports {

std::string_view Scene::name() const {
  if (source) return source->name();
  return clip ? clip.name() : "rest";
}

bool Scene::loops() const { return source ? source->loops() : clip && clip.loops(); }

Time Scene::length() const {
  if (source) return source->length();
  return clip ? detail::length_with_bursts(figure, clip) : Time{};
}

std::span<const detail::CueDef> Scene::cues() const {
  if (source) return source->cues();
  if (!clip) return {};
  return detail::definition(clip)->cues;
}

Player Scene::at(Time time) const {
  Player player{figure};
  player.set_reduce_motion(reduced);
  if (clip) {
    player.play(clip, {.hold = true});
    player.seek(time);
  } else {
    player.stop();
  }
  return player;
}

std::vector<PartPose> Scene::pose(Time time) const {
  if (source) return source->pose(time);
  Poses poses;
  poses.pose(std::array{at(time)});
  return {poses[0].begin(), poses[0].end()};
}

void Scene::add_to(DrawList& list, Time time, const Placement& placement) const {
  if (source) {
    source->add_to(list, time, placement);
  } else {
    list.add(at(time), placement);
  }
}

void Scene::draw(DrawList& list, Time time, const Placement& placement) const {
  list.clear();
  add_to(list, time, placement);
  if (!halo) detail::ListAccess::remove(list, DrawItem::Role::halo);
}

}  // namespace anima::exports
