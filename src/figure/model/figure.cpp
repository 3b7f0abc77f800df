#include <anima/figure/figure.hpp>

#include "core/access.hpp"
#include "figure/model/definition.hpp"
#include "figure/model/figure_data.hpp"

namespace anima {

using detail::Access;

std::string_view Clip::name() const { return *this ? data()->def->name : std::string_view{}; }
Time Clip::duration() const { return *this ? data()->duration : Time{}; }
bool Clip::loops() const { return *this && data()->loop; }

std::string_view Figure::name() const { return *this ? data()->labels->name : std::string_view{}; }
std::string_view Figure::title() const {
  return *this ? data()->labels->title : std::string_view{};
}
std::string_view Figure::line() const { return *this ? data()->labels->line : std::string_view{}; }
std::string_view Figure::family() const {
  return *this ? data()->labels->family : std::string_view{};
}
std::string_view Figure::rarity() const {
  return *this ? data()->labels->rarity : std::string_view{};
}
int Figure::number() const { return *this ? data()->def->number.value_or(0) : 0; }
float Figure::reach() const { return *this ? data()->reach : 0; }
Voice Figure::voice() const { return *this ? data()->voice : Voice{}; }
float Figure::pitch() const { return *this ? data()->def->pitch : 0; }

std::span<const Clip> Figure::clips() const {
  return *this ? data()->clips : std::span<const Clip>{};
}

Clip Figure::clip(std::string_view name) const {
  for (const Clip& listed : clips()) {
    if (listed.name() == name) return listed;
  }
  return {};
}

Time Figure::length(Clip clip) const {
  return *this && clip ? data()->length(*Access::data(clip)) : clip.duration();
}

int Figure::part_count() const { return *this ? static_cast<int>(data()->rests.size()) : 0; }

std::string_view Figure::part_name(int part) const {
  return part >= 0 && part < part_count() ? data()->skeleton->bones[part].name : std::string_view{};
}

int Figure::find_part(std::string_view name) const {
  for (int part = 0; part < part_count(); ++part) {
    if (data()->def->parts[part].name == name) return part;
  }
  return -1;
}

int Figure::part_parent(int part) const {
  return part >= 0 && part < part_count() ? data()->def->parts[part].parent : -1;
}

float Figure::part_depth(int part) const {
  return part >= 0 && part < part_count() ? data()->def->parts[part].depth : 0;
}

Channels Figure::part_rest(int part) const {
  if (part < 0 || part >= part_count()) return {};
  const detail::PartDef& rest = data()->def->parts[part];
  return {rest.x, rest.y, rest.rotation, rest.squash, rest.scale, rest.opacity};
}

namespace detail {

const std::shared_ptr<const FigureDef>& definition(Figure figure) {
  return Access::data(figure)->def;
}

const std::shared_ptr<const ClipDef>& definition(Clip clip) { return Access::data(clip)->def; }

Time length_with_bursts(Figure figure, Clip clip) {
  if (!figure || !clip) return clip.duration();
  return Access::data(figure)->length_with_bursts(*Access::data(clip));
}

float track_value(Clip clip, const TrackDef& track, Time time, bool reduced) {
  const ClipData& data = *Access::data(clip);
  const TrackGroup* group = data.group(track.part);
  std::span<const Track> among = data.paint_tracks;
  if (group != nullptr && track.channel != Channel::paint) {
    among = is_look(track.channel) ? group->look_tracks : group->tracks;
  }
  for (const Track& baked : among) {
    if (baked.full.keys.data() == track.keys.data() && !baked.curve(reduced).keys.empty()) {
      return data.value(baked.curve(reduced), time);
    }
  }
  return neutral_of(track.channel);
}

}  // namespace detail
}  // namespace anima
