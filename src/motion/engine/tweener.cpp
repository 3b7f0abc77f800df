// The public classes. Whatever may run a callback first takes its own share of the engine, since
// the callback may destroy the object that was called.

#include <anima/motion/tweener.hpp>

#include <cmath>

#include "motion/engine/engine.hpp"

namespace anima {

using detail::motion::EngineRef;
using detail::motion::no_id;
using detail::motion::Targets;

detail::motion::Engine* EngineRef::operator->() const { return static_cast<Engine*>(engine_); }

namespace {

double usable_speed(double speed) { return std::isnan(speed) ? 0 : std::clamp(speed, -1e9, 1e9); }

}  // namespace

Tweener::Tweener(const Options& options) {
  engine()->reserve(options.capacity);
  if (options.fixed) engine_->fix();
  engine_->set_reduced(options.reduce_motion);
}

Tweener& Tweener::operator=(Tweener&& other) noexcept {
  Tweener old(std::move(other));
  std::swap(engine_, old.engine_);
  return *this;
}

Tweener::~Tweener() {
  if (engine_) engine_->close();
}

const EngineRef& Tweener::engine() {
  if (!engine_) engine_ = EngineRef(new detail::motion::Engine);
  return engine_;
}

Playback Tweener::start(detail::motion::Source source, const detail::motion::PlainTween* plain) {
  return engine()->play(source, plain);
}

void Tweener::update(Time step) {
  if (engine_) EngineRef(engine_)->update(step);
}

void Tweener::stop_all() {
  if (engine_) EngineRef(engine_)->stop_all(no_id);
}

void Tweener::reset() {
  if (engine_) EngineRef(engine_)->reset(no_id, Targets::alive);
}

std::size_t Tweener::count() const { return engine_ ? engine_->count() : 0; }
void Tweener::set_reduce_motion(bool on) { engine()->set_reduced(on); }
bool Tweener::reduce_motion() const { return engine_ && engine_->reduced(); }
void Tweener::reserve(std::size_t capacity) { engine()->reserve(capacity); }
std::size_t Tweener::capacity() const { return engine_ ? engine_->capacity() : 0; }
std::size_t Tweener::memory() const { return engine_ ? engine_->memory() : 0; }

Scope::Scope(Tweener& tweener) : engine_(tweener.engine()), state_{.list = engine_->add_list()} {}

Scope::~Scope() { engine_->remove_list(state_.list); }

Playback Scope::start(detail::motion::Source source, const detail::motion::PlainTween* plain) {
  return engine_->play_in(state_, source, plain);
}

void Scope::pause() {
  if (!std::exchange(state_.paused, true)) engine_->apply(state_);
}

void Scope::resume() {
  if (std::exchange(state_.paused, false)) engine_->apply(state_);
}

void Scope::set_speed(double speed) {
  speed = usable_speed(speed);
  if (std::exchange(state_.speed, speed) != speed) engine_->apply(state_);
}

void Scope::set_reduce_motion(bool on) {
  if (std::exchange(state_.reduced, on) != on) engine_->apply(state_);
}

void Scope::stop_all() { EngineRef(engine_)->stop_all(state_.list); }
void Scope::reset() { EngineRef(engine_)->reset(state_.list, Targets::alive); }
std::size_t Scope::count() const { return engine_->count(state_.list); }

bool Playback::live() const {
  return engine_ && engine_->record(slot_).live && engine_->record(slot_).serial == serial_;
}

void Playback::pause() const {
  if (live()) engine_->pause(slot_, true);
}

void Playback::resume() const {
  if (live()) engine_->pause(slot_, false);
}

void Playback::seek(Time time) const {
  if (live()) EngineRef(engine_)->seek(slot_, time);
}

void Playback::set_speed(double speed) const {
  if (live()) engine_->set_speed(slot_, usable_speed(speed));
}

void Playback::restart() const {
  if (live()) engine_->restart(slot_);
}

void Playback::finish() const {
  if (live()) EngineRef(engine_)->finish(slot_);
}

void Playback::cancel() const {
  if (done()) return;
  cancelled_ = true;
  EngineRef(engine_)->cancel(slot_);
}

void Playback::release() const {
  if (live()) EngineRef(engine_)->release(slot_);
}

bool Playback::done() const { return !live() || engine_->record(slot_).ended(); }

bool Playback::cancelled() const {
  if (!engine_ || engine_->record(slot_).serial != serial_) return cancelled_;
  return engine_->record(slot_).phase == detail::motion::Phase::cancelled;
}

bool Playback::paused() const {
  const detail::motion::Tree* tree = done() ? nullptr : engine_->tree_of(slot_);
  return tree != nullptr && tree->paused;
}

double Playback::speed() const {
  const detail::motion::Tree* tree = live() ? engine_->tree_of(slot_) : nullptr;
  return tree != nullptr ? tree->speed : 1;
}

Time Playback::elapsed() const { return Time::from_ticks(live() ? engine_->elapsed(slot_) : 0); }
Time Playback::duration() const { return Time::from_ticks(live() ? engine_->duration(slot_) : 0); }
float Playback::progress() const { return live() ? engine_->progress(slot_) : 1; }

}  // namespace anima
