#include "export/sampling/scene.hpp"

#include "figure/model/definition.hpp"
#include "render/list/list_access.hpp"

namespace anima::exports {

bool Scene::loops() const { return clip && clip.loops(); }

Time Scene::length() const { return clip ? detail::length_with_bursts(figure, clip) : Time{}; }

std::span<const detail::CueDef> Scene::cues() const {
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

void Scene::draw(DrawList& list, Time time, const Placement& placement) const {
  list.clear();
  list.add(at(time), placement);
  if (!halo) detail::ListAccess::remove(list, DrawItem::Role::halo);
}

}  // namespace anima::exports
