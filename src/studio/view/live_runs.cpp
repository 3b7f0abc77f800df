#include "studio/view/live_runs.hpp"

#include <anima/figure/animator.hpp>
#include <anima/figure/player.hpp>
#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "export/audio/wav.hpp"
#include "library/contents.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/view/figure_view.hpp"

namespace anima::studio {
namespace {

constexpr std::size_t most_runs = 16;
constexpr int sample_rate = 44'100;

/// A page that was hidden takes up where it left off.
double step_of(const Json& order) { return std::clamp(order.at("step").get<double>(), 0.0, 0.25); }

/// Nothing is panned, so the left side is the whole.
void add_samples(Mixer& mixer, double length, std::vector<float>& mono) {
  std::vector<float> stereo(2 * static_cast<std::size_t>(std::lround(length * sample_rate)));
  mixer.render(stereo);
  for (std::size_t i = 0; i < stereo.size(); i += 2) mono.push_back(stereo[i]);
}

Json samples_of(Mixer& mixer, double length) {
  std::vector<float> mono;
  add_samples(mixer, length, mono);
  Json::array_t samples;
  if (std::ranges::all_of(mono, [](float sample) { return sample == 0; })) return samples;
  for (const float sample : mono) samples.emplace_back(std::lround(sample * 32'767));
  return samples;
}

}  // namespace

struct LiveRuns::Run {
  std::string id;
  std::shared_ptr<const void> definition;
  Library library;
  std::optional<Animator> animator;
  Mixer mixer{{.sample_rate = sample_rate}};
  Sound sound;
};

LiveRuns::LiveRuns() = default;
LiveRuns::~LiveRuns() = default;

std::list<LiveRuns::Run> LiveRuns::resume(const std::string& id,
                                          std::shared_ptr<const void> definition) {
  std::list<Run> replaced;
  if (const auto old = std::ranges::find(runs_, id, &Run::id); old != runs_.end()) {
    const bool same = old->definition == definition;
    std::list<Run>& home = same ? runs_ : replaced;
    home.splice(home.begin(), runs_, old);
    if (same) return replaced;
  }
  Run& fresh = runs_.emplace_front();
  fresh.id = id;
  fresh.definition = std::move(definition);
  if (runs_.size() > most_runs) runs_.pop_back();
  return replaced;
}

Result<Json> LiveRuns::drive(const std::shared_ptr<const detail::FigureDef>& figure,
                             const Json& order) {
  const std::scoped_lock lock{mutex_};
  std::list<Run> replaced = resume(order.at("id"), figure);
  Run& run = runs_.front();
  if (!run.animator) {
    detail::Contents contents;
    contents.figures.push_back(figure);
    detail::LibraryAccess::assign(run.library, std::move(contents));
    run.animator.emplace(run.library.figures().front());
  }
  Animator& animator = *run.animator;
  for (Run& old : replaced) {
    for (int i = 0; old.animator && i < old.animator->layer_count(); ++i) {
      const auto layer = old.animator->layer(i);
      animator.layer(layer.name()).go(layer.state());
    }
  }

  animator.set_reduce_motion(order.value("reduced", false));
  for (const auto& input : order.at("inputs").items()) {
    animator.set(input.key(), input.value().get<float>());
  }
  for (const Json& trigger : order.at("fire")) animator.fire(trigger.get<std::string>());
  for (const auto& layer : order.at("go").items()) {
    animator.layer(layer.key()).go(layer.value().get<std::string>());
  }
  run.mixer.play(animator.update(seconds(step_of(order))));

  Result<Json> made = pose_of(animator);
  if (!made) return made;
  Json states = Json::array();
  for (int i = 0; i < animator.layer_count(); ++i) states.push_back(animator.layer(i).state());
  (*made)["states"] = std::move(states);
  (*made)["samples"] = samples_of(run.mixer, step_of(order));
  return made;
}

Json LiveRuns::listen(const std::shared_ptr<const detail::VoiceDef>& voice, const Json& order) {
  const std::scoped_lock lock{mutex_};
  resume(order.at("id"), voice);
  Run& run = runs_.front();
  const bool held = order.at("held");
  if (!run.sound && held) {
    detail::Contents contents;
    contents.voices.push_back(voice);
    detail::LibraryAccess::assign(run.library, std::move(contents));
    run.sound = run.mixer.play(run.library.voice(voice->name), {.pitch = order.at("pitch")});
  }
  for (const auto& input : order.at("inputs").items()) {
    run.mixer.set(run.sound, input.key(), input.value().get<float>());
  }
  if (!held) run.mixer.release(run.sound);
  Json made{{"samples", samples_of(run.mixer, step_of(order))}};
  made["sounding"] = run.mixer.playing(run.sound);
  return made;
}

std::string soundtrack(const std::shared_ptr<const detail::FigureDef>& figure,
                       std::string_view clip) {
  const BakedFigure baked{figure};
  const Clip played = baked.figure().clip(clip);
  Player player{baked.figure()};
  player.play(played);
  // Just short of its end, where a loop's first cues would come round again.
  const double length = std::clamp(played.duration().seconds() - 1e-6, 0.0, 60.0);
  Mixer mixer{{.sample_rate = sample_rate, .voices = 256}};
  mixer.play(player.update(seconds(played.loops() ? length : length + 1e-6)));
  std::vector<float> mono;
  add_samples(mixer, length + 0.01, mono);
  for (int tenths = 0; tenths < 100 && mixer.sounding() > 0; ++tenths)
    add_samples(mixer, 0.1, mono);
  return detail::wav_bytes(mono, sample_rate);
}

}  // namespace anima::studio
