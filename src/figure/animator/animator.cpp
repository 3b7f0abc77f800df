// The public calls of an animator and its layers. They check what they are given, and hand on.

#include <anima/figure/animator.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/spans.hpp"
#include "figure/animator/animator_data.hpp"
#include "figure/animator/layer_source.hpp"
#include "figure/animator/names.hpp"
#include "figure/look/look_data.hpp"
#include "figure/look/look_hit.hpp"
#include "figure/pose/pose.hpp"

namespace anima {

using detail::AnimatorAccess;
using detail::AnimatorData;
using detail::IdAccess;
using detail::LayerData;
using detail::PartOverride;

namespace {

bool all_finite(std::initializer_list<float> numbers) {
  return spans::all_of(numbers, [](float number) { return std::isfinite(number); });
}

bool is_finite(const Placement& placement) {
  return all_finite({placement.at.x, placement.at.y, placement.scale, placement.rotation});
}

bool has_part(const Animator& animator, int part) {
  return part >= 0 && part < animator.figure().part_count();
}

template <class Change>
bool change_part(Animator& animator, int part, const Change& change) {
  if (!has_part(animator, part)) return false;
  AnimatorData& data = *AnimatorAccess::to_change(animator);
  PartOverride now = data.overrides.of(part);
  change(now);
  data.overrides.set(data.baked(), part, now);
  return true;
}

/// Its number, or -1.
std::ptrdiff_t find_input(const AnimatorData* data, InputId id) {
  const auto* name = data != nullptr ? IdAccess::find(data->input_names, id) : nullptr;
  return name != nullptr ? name - data->input_names.data() : -1;
}

}  // namespace

// Layers

LayerData* LayerView::data() const {
  AnimatorData* owner = animator_ != nullptr ? AnimatorAccess::to_read(*animator_) : nullptr;
  return owner != nullptr ? IdAccess::find(owner->layers, id_) : nullptr;
}

std::string_view LayerView::name() const {
  const LayerData* layer = data();
  return layer != nullptr ? layer->def->name : std::string_view{};
}

std::string_view LayerView::state() const {
  const LayerData* layer = data();
  if (layer == nullptr || !layer->has_states()) return {};
  return layer->def->states[layer->state].name;
}

float LayerView::weight() const {
  const LayerData* layer = data();
  return layer != nullptr ? layer->weight : 0;
}

Clip LayerView::clip() const {
  const LayerData* layer = data();
  return layer != nullptr ? layer->present.clip(layer->present.lead()) : Clip{};
}

Time LayerView::time() const {
  const detail::ClipData* playing = detail::Access::data(clip());
  return playing != nullptr ? playing->wrap(data()->present.time(data()->present.lead())) : Time{};
}

bool Layer::go(std::string_view state, Time fade) const {
  LayerData* layer = data();
  if (layer == nullptr || !layer->has_states()) return false;
  const auto found = spans::find(layer->def->states, state, &detail::StateDef::name);
  if (found == layer->def->states.end()) return false;
  AnimatorData& owner = *AnimatorAccess::to_change(*animator_);
  layer->queued = 0;
  owner.enter(*layer, static_cast<int>(found - layer->def->states.begin()), fade);
  owner.must_look = true;
  return true;
}

bool Layer::play(Clip clip, const PlayOptions& options) const {
  LayerData* layer = data();
  if (layer == nullptr || !clip) return false;
  if (!options.restart && clip == this->clip()) return true;
  layer->queued = 0;
  AnimatorAccess::to_change(*animator_)->play(*layer, clip, options);
  return true;
}

void Layer::stop(Time fade) const {
  LayerData* layer = data();
  if (layer == nullptr) return;
  AnimatorData& owner = *AnimatorAccess::to_change(*animator_);
  layer->queued = 0;
  owner.play(*layer, {}, {.fade = fade});
  if (fade <= Time{} && layer == owner.layers.data()) owner.bursts.clear();
}

bool Layer::set_weight(float weight) const {
  LayerData* layer = data();
  if (layer == nullptr || !std::isfinite(weight)) return false;
  AnimatorAccess::data(*animator_)->begin_change();
  layer->weight = std::clamp(weight, 0.f, 1.f);
  layer->weight_is_set = true;
  return true;
}

int Animator::layer_count() const {
  return data_ ? static_cast<int>(AnimatorAccess::to_read(*this)->layers.size()) : 0;
}

LayerView Animator::layer(int index) const {
  LayerView view;
  if (index < 0 || index >= layer_count()) return view;
  view.animator_ = this;
  view.id_ = IdAccess::make(data_->layers[index].hash, index);
  return view;
}

LayerView Animator::layer(std::string_view name) const {
  for (int index = 0; index < layer_count() && !name.empty(); ++index) {
    if (data_->layers[index].def->name == name) return layer(index);
  }
  return {};
}

Layer Animator::layer(int index) { return {std::as_const(*this).layer(index)}; }
Layer Animator::layer(std::string_view name) { return {std::as_const(*this).layer(name)}; }

Layer Animator::add_layer(const LayerOptions& options) {
  if (!data_ || !std::isfinite(options.weight) || layer(options.name)) return {};
  auto def = std::make_shared<detail::LayerDef>();
  def->name = options.name;
  def->mask = std::vector<std::string>(options.mask.begin(), options.mask.end());
  def->adds = options.mode == LayerMode::add;
  if (AnimatorAccess::to_change(*this)->add_layer(std::move(def), true) == nullptr) return {};
  const Layer added = layer(layer_count() - 1);
  added.set_weight(options.weight);
  return added;
}

// The animator as a value

Animator::Animator() = default;
Animator::Animator(Figure figure) {
  if (figure) data_ = std::make_unique<AnimatorData>(figure);
}
Animator::Animator(const Animator& other) { *this = other; }
Animator::Animator(Animator&& other) noexcept = default;
Animator& Animator::operator=(Animator&& other) noexcept = default;
Animator::~Animator() = default;

Animator& Animator::operator=(const Animator& other) {
  if (this == &other) return *this;
  const AnimatorData* from = AnimatorAccess::to_read(other);
  if (data_ && from != nullptr) {
    *data_ = *from;
  } else {
    data_ = from != nullptr ? std::make_unique<AnimatorData>(*from) : nullptr;
  }
  return *this;
}

// Time

Cues Animator::update(Time step) {
  return data_ ? AnimatorAccess::to_change(*this)->update(step) : Cues{};
}

bool Animator::queue(Clip clip, const PlayOptions& options) {
  if (!data_ || !clip) return false;
  LayerData& first = AnimatorAccess::to_change(*this)->layers.front();
  if (first.queued == max_queued) return false;
  first.queue[first.queued++] = {clip, options};
  return true;
}

void Animator::idle(Time fade) {
  if (!data_) return;
  LayerData& first = AnimatorAccess::to_change(*this)->layers.front();
  first.queued = 0;
  first.state = 0;
  data_->go_home(first, fade);
  data_->must_look = true;
}

void Animator::seek(Time time) {
  if (AnimatorData* data = AnimatorAccess::to_change(*this)) data->seek(data->layers.front(), time);
}

bool Animator::done() const {
  const AnimatorData* data = AnimatorAccess::to_read(*this);
  return data == nullptr || data->done(data->layers.front());
}

void Animator::pause() {
  if (data_) data_->paused = true;
}
void Animator::resume() {
  if (data_) data_->paused = false;
}
void Animator::set_speed(double speed) {
  if (data_) data_->speed = std::isnan(speed) ? 0 : speed;
}
void Animator::set_reduce_motion(bool on) {
  if (data_) AnimatorAccess::to_change(*this)->reduced = on;
}
void Animator::set_seed(std::uint32_t seed) {
  if (data_) data_->seed = seed;
}
bool Animator::paused() const { return data_ && AnimatorAccess::to_read(*this)->paused; }
double Animator::speed() const { return data_ ? AnimatorAccess::to_read(*this)->speed : 1; }
bool Animator::reduce_motion() const { return data_ && AnimatorAccess::to_read(*this)->reduced; }
std::uint32_t Animator::seed() const { return data_ ? AnimatorAccess::to_read(*this)->seed : 0; }

// Inputs

bool Animator::set(InputId input, float value) {
  const std::ptrdiff_t index = find_input(AnimatorAccess::to_change(*this), input);
  if (index < 0 || data_->def->machine->inputs[index].trigger || !std::isfinite(value))
    return false;
  if (data_->inputs[index] == value) return true;
  data_->inputs[index] = data_->fired_inputs[index] = value;
  data_->must_look = data_->must_steer = true;
  return true;
}

bool Animator::fire(InputId trigger) {
  const std::ptrdiff_t index = find_input(AnimatorAccess::to_change(*this), trigger);
  if (index < 0 || !data_->def->machine->inputs[index].trigger) return false;
  data_->fired_inputs[index] = 1;
  data_->must_look = true;
  return true;
}

float Animator::input(InputId input) const {
  const std::ptrdiff_t index = find_input(AnimatorAccess::to_read(*this), input);
  return index < 0 ? 0 : data_->fired_inputs[index];
}

// Overrides

bool Animator::adjust(int part, const Channels& by) {
  return all_finite({by.x, by.y, by.rotation, by.squash, by.scale, by.opacity}) &&
         change_part(*this, part, [&](PartOverride& own) { own.adjustment = by; });
}

bool Animator::place(int part, Vec2 point) {
  return detail::built_with_constraints && all_finite({point.x, point.y}) &&
         change_part(*this, part, [&](PartOverride& own) { own.place = point; });
}

bool Animator::aim(int part, Vec2 point) {
  return detail::built_with_constraints && all_finite({point.x, point.y}) &&
         change_part(*this, part, [&](PartOverride& own) { own.aim = point; });
}

bool Animator::show(int part, bool on) {
  return change_part(*this, part, [&](PartOverride& own) { own.hidden = !on; });
}

bool Animator::clear(int part) {
  return change_part(*this, part, [](PartOverride& own) { own = {{}, {}, {}, own.attached, {}}; });
}

bool Animator::attach(int part, Figure item) {
  return item && change_part(*this, part, [&](PartOverride& own) { own.attached = item; });
}

bool Animator::detach(int part) {
  return change_part(*this, part, [](PartOverride& own) { own.attached = {}; });
}

bool Animator::set_weight(ConstraintId constraint, float weight) {
  if (!data_ || !std::isfinite(weight)) return false;
  auto* own = IdAccess::find(AnimatorAccess::to_change(*this)->overrides.constraints, constraint);
  if (own != nullptr) own->weight = std::clamp(weight, 0.f, 1.f);
  return own != nullptr;
}

bool Animator::set_paint(PaintId paint, const Fill& fill) {
  const auto finite = [](const Color& color) {
    return all_finite({color.r, color.g, color.b, color.a});
  };
  if (!spans::all_of(fill.colors, finite) || !clear_paint(paint)) return false;
  IdAccess::find(data_->overrides.paints, paint)->fill = fill;
  return true;
}

bool Animator::clear_paint(PaintId paint) {
  if (!data_) return false;
  auto* own = IdAccess::find(AnimatorAccess::to_change(*this)->overrides.paints, paint);
  if (own != nullptr) own->fill.reset();
  return own != nullptr;
}

bool Animator::move_to(const Placement& placement) {
  if (!data_ || !data_->path.known()) return teleport(placement);
  if (is_finite(placement)) data_->path.set_goal(placement);
  return is_finite(placement);
}

bool Animator::teleport(const Placement& placement) {
  if (!data_ || !is_finite(placement)) return false;
  data_->path.set_goal(placement);
  data_->path.arrive();
  data_->sway.lose_track();
  return true;
}

// The pose

Figure Animator::figure() const { return data_ ? data_->figure : Figure{}; }

Affine Animator::matrix(int part) const {
  return has_part(*this, part) ? data_->pose()[part].matrix : Affine{};
}

float Animator::opacity(int part) const {
  return has_part(*this, part) ? data_->pose()[part].opacity : 0;
}

int Animator::part_at(Vec2 point) const {
  if (!data_) return -1;
  const std::span<const PartPose> parts = data_->pose();
  if constexpr (detail::built_with_looks) {
    const detail::LayerSource source{*data_};
    if (!is_plain(data_->baked(), source.look_channels())) {
      return detail::find_look_at({source, &data_->overrides, parts}, point);
    }
  }
  int found = -1;
  for (int part = 0; part < static_cast<int>(parts.size()); ++part) {
    if (!data_->overrides.shows(part)) continue;
    if (shows_in_front(data_->baked(), part, parts[part], point, found)) found = part;
  }
  return found;
}

bool Animator::contains(int part, Vec2 point) const {
  if (!has_part(*this, part)) return false;
  const std::span<const PartPose> parts = data_->pose();
  if constexpr (detail::built_with_looks) {
    return detail::look_contains({detail::LayerSource{*data_}, &data_->overrides, parts}, part,
                                 point);
  }
  return outline_contains(data_->baked(), part, parts[part], point);
}

}  // namespace anima
