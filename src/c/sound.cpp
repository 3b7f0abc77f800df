// The context's mixer, its sounds and its buses.

#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <forward_list>
#include <optional>

#include "c/names.hpp"
#include "c/structs.hpp"
#include "core/access.hpp"
#include "core/text.hpp"
#include "sound/live/live_def.hpp"

using namespace anima;
using namespace anima::c;

struct anima::c::Audio : Object {
  /// The audio thread reads a voice for as long as it likes, and a library may be destroyed at any
  /// time. So the mixer plays copies, which are small, and which last as long as it does.
  struct OwnVoice {
    explicit OwnVoice(detail::VoiceDef from) : def(std::move(from)) {}

    detail::VoiceDef def;
    const detail::VoiceDef* slot = &def;
  };

  struct Played {
    std::uint64_t id = 0;
    Sound sound;
    Voice voice;
  };

  explicit Audio(const MixerOptions& options) : mixer(options) {}

  Voice own(LibraryObject& library, Voice voice) {
    const detail::VoiceDef* def = detail::Access::data(voice);
    if (def == nullptr) return {};
    for (const auto& [original, copy] : library.heard) {
      if (original == def) return copy;
    }
    const auto copy = detail::Access::handle<Voice>(&voices.emplace_front(*def).slot);
    library.heard.emplace_back(def, copy);
    return copy;
  }

  /// Takes the place of a sound that has ended, so the list is no longer than the mixer's own.
  anima_sound remember(Context* cx, Sound sound, Voice voice) {
    auto place =
        std::ranges::find_if(played, [&](const Played& p) { return !mixer.playing(p.sound); });
    if (place == played.end()) place = played.emplace(played.end());
    *place = {cx->objects.fresh_id(static_cast<std::size_t>(place - played.begin())), sound, voice};
    return {place->id};
  }

  /// Empty once it has ended.
  [[nodiscard]] Sound find(anima_sound sound) const {
    const std::size_t index = ObjectTable::index_of(sound.id);
    const bool ours = index < played.size() && played[index].id == sound.id;
    return ours && mixer.playing(played[index].sound) ? played[index].sound : Sound{};
  }

  std::forward_list<OwnVoice> voices;
  Mixer mixer;
  std::vector<Played> played;
  std::vector<std::string> buses{"main"};
  /// Room for an update's cues, with our own voices.
  std::vector<Cue> cues;
};

void anima::c::release_sounds(Context* cx, AnimatorObject& object) {
  const Cues releases = object.animator.release_sounds();
  if (Audio* audio = cx->audio.load()) audio->mixer.play(releases);
  object.keep({});
}

namespace {

constexpr const char* too_busy = "too much is waiting for the next mix";

template <class Result = anima_bool, class Body>
Result with_audio(Context* cx, Body body) {
  return guarded<Result>(cx, [&]() -> Result {
    Audio* audio = cx->audio.load();
    if (audio == nullptr) return cx->fail("the mixer is not open: call anima_open_mixer first");
    return body(*audio);
  });
}

/// `body(mixer, sound)` is false if the mixer has no room for the change.
template <class Body>
anima_bool with_sound(Context* cx, anima_sound sound, std::initializer_list<double> numbers,
                      Body body) {
  return with_audio(cx, [&](Audio& audio) -> bool {
    const Sound found = audio.find(sound);
    if (!found) return cx->fail_stale(Kind::sound, sound.id);
    if (!cx->finite(numbers)) return false;
    if (body(audio.mixer, found)) return true;
    return *cx->error == '\0' && cx->fail(too_busy);
  });
}

anima_bool change_sound(Context* cx, anima_sound sound, std::optional<float> SoundChange::* what,
                        float value, double over) {
  return with_sound(cx, sound, {value, over}, [&](Mixer& mixer, Sound found) -> bool {
    if (what == &SoundChange::pitch && value <= 0) return cx->fail("a pitch must be above zero");
    SoundChange to{.over = seconds(over)};
    to.*what = value;
    return mixer.set(found, to);
  });
}

bool has_bus(Context* cx, const Audio& audio, const char* name) {
  const auto named = [&](std::string_view bus) { return detail::same_sound_name(bus, name); };
  if (name != nullptr && std::ranges::any_of(audio.buses, named)) return true;
  const std::vector<std::string_view> names(audio.buses.begin(), audio.buses.end());
  return fail_name(cx, "the mixer", "bus", name, names);
}

bool has_input(Context* cx, Voice voice, const char* name) {
  const detail::LiveDef* live = detail::Access::data(voice)->live.get();
  if (live != nullptr && live->find_input(name) >= 0) return true;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; live != nullptr && i < live->inputs.size(); ++i) {
    names.emplace_back(live->inputs[i].name);
  }
  return fail_name(cx, "the sound's voice", "input", name, names);
}

anima_bool change_bus(Context* cx, const char* bus, BusChange to, double over) {
  return with_audio(cx, [&](Audio& audio) -> bool {
    if (!has_bus(cx, audio, bus) || !cx->finite({to.gain.value_or(0), over})) return false;
    to.over = seconds(over);
    return audio.mixer.set_bus(bus, to) || cx->fail(too_busy);
  });
}

std::optional<SoundOptions> options_of(Context* cx, const Audio& audio,
                                       const anima_sound_options* given) {
  anima_sound_options o;
  if (!read(cx, given, anima_sound_options_init, o)) return std::nullopt;
  if (o.bus == nullptr) o.bus = "main";
  if (!cx->finite({o.gain, o.delay, o.pan, o.pitch}) || !has_bus(cx, audio, o.bus)) return {};
  return SoundOptions{o.pitch, o.gain, o.pan, seconds(o.delay), o.seed, o.bus};
}

/// Gives `body(audio, object, options)`.
template <class Result, class Body>
Result with_cues(Context* cx, anima_animator animator, const anima_sound_options* options,
                 Body body) {
  return with_audio<Result>(cx, [&](Audio& audio) -> Result {
    const AnimatorObject* object = cx->find<AnimatorObject>(animator.id);
    const auto how = object != nullptr ? options_of(cx, audio, options) : std::nullopt;
    if (!how) return {};
    return body(audio, *object, CueOptions{how->gain, how->pan, how->delay, how->bus});
  });
}

Cue with_own_voice(Audio& audio, const AnimatorObject& object, Cue cue) {
  cue.voice = audio.own(*object.library, cue.voice);
  return cue;
}

}  // namespace

anima_bool anima_open_mixer(anima_context* cx, const anima_mixer_options* options) {
  return guarded<anima_bool>(cx, [&]() -> bool {
    anima_mixer_options o;
    if (cx->audio_owner) return cx->fail("the mixer is open already");
    if (!read(cx, options, anima_mixer_options_init, o)) return false;
    auto audio = std::make_unique<Audio>(MixerOptions{o.sample_rate, o.voices});
    const Result<void> status = audio->mixer.status();
    if (!status) return cx->fail({status.error().message()});
    cx->audio.store(audio.get());
    cx->audio_owner = std::move(audio);
    return true;
  });
}

anima_bool anima_mix(anima_context* cx, float* samples, size_t frames) {
  if (cx == nullptr || samples == nullptr) return 0;
  if (Audio* audio = cx->audio.load()) {
    audio->mixer.render({samples, 2 * frames});
  } else {
    std::fill_n(samples, 2 * frames, 0.F);
  }
  return 1;
}

anima_sound anima_play_voice(anima_context* cx, anima_library library, const char* voice,
                             const anima_sound_options* options) {
  return with_audio<anima_sound>(cx, [&](Audio& audio) -> anima_sound {
    auto* owner = cx->find<LibraryObject>(library.id);
    const Voice found = owner != nullptr ? find_voice(cx, *owner, voice) : Voice{};
    const auto how = found ? options_of(cx, audio, options) : std::nullopt;
    if (!how) return {};
    if (how->pitch <= 0 || how->gain <= 0) return cx->fail("a pitch or a gain must be above zero");
    const Voice own = audio.own(*owner, found);
    const Sound sound = audio.mixer.play(own, *how);
    if (!sound) return cx->fail(too_busy);
    return audio.remember(cx, sound, own);
  });
}

anima_sound anima_play_cue(anima_context* cx, anima_animator animator, int32_t index,
                           const anima_sound_options* options) {
  return with_cues<anima_sound>(
      cx, animator, options,
      [&](Audio& audio, const AnimatorObject& object, const CueOptions& how) -> anima_sound {
        const Cue* cue = object.cue(cx, index);
        if (cue == nullptr) return {};
        const Cue own = with_own_voice(audio, object, *cue);
        const Sound sound = audio.mixer.play(own, how);
        return sound ? audio.remember(cx, sound, own.voice) : anima_sound{};
      });
}

anima_bool anima_play_cues(anima_context* cx, anima_animator animator,
                           const anima_sound_options* options) {
  return with_cues<anima_bool>(
      cx, animator, options,
      [&](Audio& audio, const AnimatorObject& object, const CueOptions& how) {
        audio.cues.clear();
        for (const Cue& cue : object.cues())
          audio.cues.push_back(with_own_voice(audio, object, cue));
        audio.mixer.play(audio.cues, how);
        return true;
      });
}

anima_bool anima_release_sounds(anima_context* cx, anima_animator animator) {
  return with<AnimatorObject>(cx, animator.id,
                              [&](AnimatorObject& object) { release_sounds(cx, object); });
}

anima_bool anima_sound_set_gain(anima_context* cx, anima_sound sound, float gain, double over) {
  return change_sound(cx, sound, &SoundChange::gain, gain, over);
}

anima_bool anima_sound_set_pitch(anima_context* cx, anima_sound sound, float pitch, double over) {
  return change_sound(cx, sound, &SoundChange::pitch, pitch, over);
}

anima_bool anima_sound_set_pan(anima_context* cx, anima_sound sound, float pan, double over) {
  return change_sound(cx, sound, &SoundChange::pan, pan, over);
}

anima_bool anima_sound_set(anima_context* cx, anima_sound sound, const char* input, float value,
                           double over) {
  return with_sound(cx, sound, {value, over}, [&](Mixer& mixer, Sound found) -> bool {
    if (!cx->given(input, "input")) return false;
    if (mixer.set(found, input, value, seconds(over))) return true;
    const Voice voice = cx->audio.load()->played[ObjectTable::index_of(sound.id)].voice;
    return has_input(cx, voice, input) && cx->fail(too_busy);
  });
}

anima_bool anima_sound_release(anima_context* cx, anima_sound sound) {
  return with_sound(cx, sound, {}, [](Mixer& mixer, Sound found) {
    mixer.release(found);
    return true;
  });
}

anima_bool anima_sound_stop(anima_context* cx, anima_sound sound) {
  return with_sound(cx, sound, {}, [](Mixer& mixer, Sound found) {
    mixer.stop(found);
    return true;
  });
}

anima_bool anima_sound_playing(anima_context* cx, anima_sound sound) {
  return with_audio(cx, [&](const Audio& audio) { return static_cast<bool>(audio.find(sound)); });
}

anima_bool anima_stop_sounds(anima_context* cx) {
  return with_audio(cx, [](Audio& audio) {
    audio.mixer.stop_all();
    return true;
  });
}

int32_t anima_sounding(anima_context* cx) {
  return with_audio<int32_t>(cx, [](const Audio& audio) { return audio.mixer.sounding(); });
}

anima_bool anima_add_bus(anima_context* cx, const char* name) {
  return with_audio(cx, [&](Audio& audio) -> bool {
    if (!cx->given(name, "name")) return false;
    if (!audio.mixer.add_bus(name)) {
      return cx->fail({"a bus cannot be called ", detail::in_quotes(name),
                       ": the name is empty or taken, or there are 16 already"});
    }
    audio.buses.emplace_back(name);
    return true;
  });
}

anima_bool anima_bus_set_gain(anima_context* cx, const char* bus, float gain, double over) {
  return change_bus(cx, bus, {.gain = gain}, over);
}

anima_bool anima_bus_set_mute(anima_context* cx, const char* bus, anima_bool mute, double over) {
  return change_bus(cx, bus, {.mute = mute != 0}, over);
}

anima_bool anima_bus_set_pause(anima_context* cx, const char* bus, anima_bool pause, double over) {
  return change_bus(cx, bus, {.pause = pause != 0}, over);
}

anima_bool anima_duck(anima_context* cx, const char* bus, const char* under, float gain,
                      double attack, double release) {
  return with_audio(cx, [&](Audio& audio) -> bool {
    if (!has_bus(cx, audio, bus) || !has_bus(cx, audio, under)) return false;
    if (!cx->finite({gain, attack, release})) return false;
    if (detail::same_sound_name(bus, under)) return cx->fail("a bus cannot duck under itself");
    return audio.mixer.duck(bus, under, {gain, seconds(attack), seconds(release)}) ||
           cx->fail(too_busy);
  });
}
