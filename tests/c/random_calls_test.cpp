// Every function of the C API, in a seeded random order, with arguments that are often wrong. It is
// the sanitizers that judge most of it. interface.test.js sees that no function is left out.

#include <anima/asset/load.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <tuple>
#include <vector>

#include "c/toys.hpp"
#include "library/contents.hpp"

namespace anima::testing {
namespace {

template <class T>
concept IsId = requires(T value) { value.id; };

/// Makes a random value of each type that the API takes. No count exceeds what a pointer has.
class Arguments {
 public:
  static constexpr int most = 10;

  explicit Arguments(int seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

  /// Frees what the last call was given, so that a pointer which was kept is caught.
  void forget() { blocks_.clear(); }

  template <IsId T>
  void remember(T id) {
    if (id.id != 0) ids<T>().push_back(id.id);
  }

  template <class T>
  T make() {
    if constexpr (std::is_pointer_v<T>) {
      if (below(16) == 0) return nullptr;
    }
    return make(static_cast<T*>(nullptr));
  }

 private:
  template <class T>
  std::vector<std::uint64_t>& ids() {
    return ids_[typeid(T).name()];
  }

  template <class T>
  T* block(std::size_t bytes) {
    return reinterpret_cast<T*>(blocks_.emplace_back(bytes).data());
  }

  template <IsId T>
  T make(T* /*type*/) {
    const std::vector<std::uint64_t>& pool = below(20) == 0 ? ids<anima_path>() : ids<T>();
    if (pool.empty() || below(20) == 0) return {one_of<std::uint64_t>({0, random_(), ~0ULL})};
    // Mostly a recent one, which is likely to be alive.
    return {pool[pool.size() - 1 -
                 below(below(4) == 0 ? pool.size() : std::min<std::size_t>(pool.size(), 4))]};
  }

  template <std::integral T>
  T make(T* /*type*/) {
    if (std::is_signed_v<T> && below(12) == 0) return static_cast<T>(-1);
    return static_cast<T>(below(below(2) == 0 ? 3 : most));
  }

  template <std::floating_point T>
  T make(T* /*type*/) {
    if (below(16) == 0) return one_of<T>({NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 1e-30f});
    return one_of<T>({0, 0.016f, 0.25f, 0.5f, 1, 1, 3, -1});
  }

  const char* make(const char** /*type*/) {
    static const std::string path = toys_path();
    const auto* text =
        one_of<const char*>({"tile",
                             "tile",
                             "dot",
                             "sign",
                             "body",
                             "body",
                             "needle",
                             "goal",
                             "label",
                             "look",
                             "face",
                             "power",
                             "nudge",
                             "drive",
                             "on",
                             "slide",
                             "beep",
                             "hum",
                             "hum",
                             "level",
                             "main",
                             "digits",
                             "12",
                             "",
                             "\xff\xfe",
                             "*",
                             "red",
                             "out_back",
                             "M0 0H4V4Q2 9 0 4Z",
                             path.c_str(),
                             "linear(0, .1, .2, .1, .3, .4, .3, .5, .6, .5, .7, .8, .7, 1)"});
    return std::strcpy(block<char>(std::strlen(text) + 1), text);
  }

  /// Pixels, or a tween's target, which has to last. Rows may run either way from it.
  void* make(void** /*type*/) { return &lasting_[most * most + 2 * below(4)]; }
  anima_color* make(anima_color** /*type*/) { return static_cast<anima_color*>(make<void*>()); }
  anima_vec2* make(anima_vec2** /*type*/) { return static_cast<anima_vec2*>(make<void*>()); }
  const void* make(const void** /*type*/) { return block<char>(most); }

  template <class T>
  T* make(T** /*type*/) {
    using Plain = std::remove_const_t<T>;
    if constexpr (requires(T value) { value.size; }) {
      // A struct of this release, or of an earlier or a later one.
      Plain whole = filled(static_cast<Plain*>(nullptr));
      whole.size = below(4) != 0 ? sizeof whole : 4 * below(sizeof whole / 4 + 3);
      auto* cut = block<char>(std::max<std::size_t>(whole.size, 4));
      std::memcpy(cut, &whole, std::clamp<std::size_t>(whole.size, 4, sizeof whole));
      return reinterpret_cast<T*>(cut);
    } else {
      auto* array = block<Plain>(2 * most * sizeof(Plain));
      for (int i = 0; i < most; ++i) scramble(array[i]);
      return array;
    }
  }

  template <class... Fields>
  void scramble(Fields&... fields) {
    const auto one = [&]<class T>(T& field) {
      if constexpr (std::is_scalar_v<T> || IsId<T>) {
        field = make<T>();
      } else {
        for (float& number : std::span{reinterpret_cast<float*>(&field), sizeof field / 4}) {
          number = make<float>();
        }
      }
    };
    (one(fields), ...);
  }

  /// The defaults, with about half of those fields changed.
  template <class T, class... Fields>
  T changed(void (*init)(T*, std::size_t), Fields T::*... fields) {
    T value = made(init);
    ((below(2) == 0 ? scramble(value.*fields) : void()), ...);
    return value;
  }

  template <class T>
  T filled(T* /*type*/) {
    if constexpr (std::is_same_v<T, anima_placement>) {
      return changed(anima_placement_init, &T::x, &T::scale, &T::rotation, &T::opacity, &T::flip,
                     &T::group, &T::tint);
    } else if constexpr (std::is_same_v<T, anima_play_options>) {
      return changed(anima_play_options_init, &T::hold, &T::fade, &T::fade_back, &T::restart);
    } else if constexpr (std::is_same_v<T, anima_layer_options>) {
      return changed(anima_layer_options_init, &T::mode, &T::mask, &T::mask_count, &T::weight);
    } else if constexpr (std::is_same_v<T, anima_channels>) {
      return changed(anima_channels_init, &T::x, &T::squash, &T::scale, &T::opacity);
    } else if constexpr (std::is_same_v<T, anima_stroke>) {
      return changed(anima_stroke_init, &T::width, &T::cap, &T::join, &T::dash, &T::dash_count,
                     &T::dash_offset, &T::miter_limit, &T::trim_start, &T::trim_offset);
    } else if constexpr (std::is_same_v<T, anima_gradient>) {
      T gradient = changed(anima_gradient_init, &T::kind, &T::from, &T::to, &T::has_focus,
                           &T::focus, &T::matrix);
      scramble(gradient.stops, gradient.stop_count);
      return gradient;
    } else if constexpr (std::is_same_v<T, anima_draw_style>) {
      return changed(anima_draw_style_init, &T::blend, &T::gradient, &T::color, &T::matrix,
                     &T::opacity, &T::fill_rule);
    } else if constexpr (std::is_same_v<T, anima_text_style>) {
      return changed(anima_text_style_init, &T::text_size, &T::align, &T::width, &T::spacing,
                     &T::color);
    } else if constexpr (std::is_same_v<T, anima_surface>) {
      T surface = changed(anima_surface_init, &T::format, &T::width, &T::height, &T::stride);
      surface.byte_count = below(4 * most * most);
      surface.pixels = block<char>(surface.byte_count);
      return surface;
    } else if constexpr (std::is_same_v<T, anima_mesh_options>) {
      return changed(anima_mesh_options_init, &T::feather, &T::clip);
    } else if constexpr (std::is_same_v<T, anima_mixer_options>) {
      return changed(anima_mixer_options_init, &T::sample_rate, &T::voices);
    } else if constexpr (std::is_same_v<T, anima_sound_options>) {
      return changed(anima_sound_options_init, &T::gain, &T::delay, &T::bus, &T::pan, &T::pitch);
    } else if constexpr (std::is_same_v<T, anima_spring>) {
      return changed(anima_spring_init, &T::bounce, &T::smooth_time, &T::max_speed, &T::x,
                     &T::velocity_y, &T::target_x);
    } else {
      return {};
    }
  }

  std::mt19937 random_;
  std::vector<std::vector<char>> blocks_;
  std::map<std::string, std::vector<std::uint64_t>> ids_;
  std::vector<double> lasting_ = std::vector<double>(3 * most * most);
};

struct Function {
  std::string name;
  /// Gives whether its result was zero.
  std::function<bool(anima_context*, Arguments&)> call;
};

template <class Result, class... Parameters>
Function function(const char* name, Result (*target)(anima_context*, Parameters...)) {
  return {name, [target](anima_context* cx, Arguments& arguments) {
            // Braces make them from left to right with every compiler.
            const std::tuple<anima_context*, Parameters...> given{cx,
                                                                  arguments.make<Parameters>()...};
            const Result result = std::apply(target, given);
            if constexpr (IsId<Result>) {
              arguments.remember(result);
              return result.id == 0;
            } else {
              if constexpr (std::is_same_v<Result, const char*>) {
                EXPECT_LT(std::strlen(result != nullptr ? result : ""), 10'000);
              }
              return result == Result{};
            }
          }};
}

#define CALL(name) function(#name, name)

// clang-format off
const std::vector<Function> functions{
    CALL(anima_parse_color), CALL(anima_library_from_pack), CALL(anima_library_load),
    CALL(anima_library_load_all), CALL(anima_library_parse), CALL(anima_library_parse_all),
    CALL(anima_library_builtin), CALL(anima_library_destroy), CALL(anima_library_poll),
    CALL(anima_library_message), CALL(anima_library_name), CALL(anima_animator_create),
    CALL(anima_animator_destroy), CALL(anima_animator_copy), CALL(anima_animator_assign),
    CALL(anima_animator_name), CALL(anima_get_figure), CALL(anima_get_clip), CALL(anima_update),
    CALL(anima_get_cue), CALL(anima_set), CALL(anima_fire), CALL(anima_input), CALL(anima_play),
    CALL(anima_queue), CALL(anima_idle), CALL(anima_stop), CALL(anima_seek), CALL(anima_done),
    CALL(anima_pause), CALL(anima_resume), CALL(anima_paused), CALL(anima_set_speed),
    CALL(anima_speed), CALL(anima_set_reduce_motion), CALL(anima_reduce_motion),
    CALL(anima_set_seed), CALL(anima_seed), CALL(anima_add_layer), CALL(anima_layer_go),
    CALL(anima_layer_play), CALL(anima_layer_stop), CALL(anima_layer_set_weight),
    CALL(anima_get_layer), CALL(anima_adjust), CALL(anima_place), CALL(anima_aim), CALL(anima_show),
    CALL(anima_clear), CALL(anima_set_weight), CALL(anima_set_paint),
    CALL(anima_set_paint_gradient), CALL(anima_clear_paint), CALL(anima_set_text),
    CALL(anima_clear_text), CALL(anima_attach), CALL(anima_detach), CALL(anima_placement_matrix),
    CALL(anima_to_figure), CALL(anima_move_to), CALL(anima_teleport), CALL(anima_matrix),
    CALL(anima_opacity), CALL(anima_pose), CALL(anima_part_at), CALL(anima_contains),
    CALL(anima_path_create), CALL(anima_path_parse), CALL(anima_path_destroy),
    CALL(anima_path_clear), CALL(anima_path_move_to), CALL(anima_path_line_to),
    CALL(anima_path_quad_to), CALL(anima_path_cubic_to), CALL(anima_path_close),
    CALL(anima_path_add_circle), CALL(anima_path_add_rectangle), CALL(anima_path_transform),
    CALL(anima_path_length), CALL(anima_match_paths), CALL(anima_path_set_morph),
    CALL(anima_path_stroke_contains), CALL(anima_draw), CALL(anima_draw_fill),
    CALL(anima_draw_stroke), CALL(anima_draw_text), CALL(anima_measure_text),
    CALL(anima_begin_mask), CALL(anima_push_mask), CALL(anima_push_group), CALL(anima_pop),
    CALL(anima_list_bounds), CALL(anima_list_clear), CALL(anima_rasterize),
    CALL(anima_rasterize_surface), CALL(anima_build_mesh), CALL(anima_open_mixer), CALL(anima_mix),
    CALL(anima_play_voice), CALL(anima_play_cue), CALL(anima_play_cues), CALL(anima_release_sounds),
    CALL(anima_sound_set_gain), CALL(anima_sound_set_pitch), CALL(anima_sound_set_pan),
    CALL(anima_sound_set), CALL(anima_sound_release), CALL(anima_sound_stop),
    CALL(anima_sound_playing), CALL(anima_stop_sounds), CALL(anima_sounding), CALL(anima_add_bus),
    CALL(anima_bus_set_gain), CALL(anima_bus_set_mute), CALL(anima_bus_set_pause), CALL(anima_duck),
    CALL(anima_ease), CALL(anima_spring_update), CALL(anima_spring_settled), CALL(anima_to),
    CALL(anima_from), CALL(anima_from_to), CALL(anima_by), CALL(anima_turn_to), CALL(anima_shake),
    CALL(anima_punch), CALL(anima_color_to), CALL(anima_along), CALL(anima_delay), CALL(anima_call),
    CALL(anima_sequence), CALL(anima_parallel), CALL(anima_stagger), CALL(anima_repeat),
    CALL(anima_forever), CALL(anima_yoyo), CALL(anima_accumulate), CALL(anima_snap),
    CALL(anima_keep), CALL(anima_on_complete), CALL(anima_on_cancel), CALL(anima_motion_copy),
    CALL(anima_motion_destroy), CALL(anima_tweener_create), CALL(anima_tweener_destroy),
    CALL(anima_tweener_play), CALL(anima_tweener_update), CALL(anima_tweener_event),
    CALL(anima_tweener_stop_all), CALL(anima_tweener_count), CALL(anima_tweener_set_reduce_motion),
    CALL(anima_playback_pause), CALL(anima_playback_resume), CALL(anima_playback_seek),
    CALL(anima_playback_set_speed), CALL(anima_playback_restart), CALL(anima_playback_finish),
    CALL(anima_playback_cancel), CALL(anima_playback_release), CALL(anima_playback_done),
    CALL(anima_get_playback),
};
// clang-format on

TEST(RandomCalls, NeverCrashAndFailOnlyWithAMessage) {
  const Result<Library> toys = load_library(toys_path());
  ASSERT_TRUE(toys) << toys.error().message();
  const std::vector<std::byte> pack = detail::write_pack(detail::LibraryAccess::listed(*toys));
  std::map<std::string, int> successes;

  for (int seed = 1; seed <= 6; ++seed) {
    Arguments arguments{seed};
    anima_context* cx = anima_create();
    for (int round = 0; round < 2500; ++round) {
      if (round % 40 == 0) {
        // Random arguments are never a pack, and seldom an animator in a state with a sound.
        std::vector<std::byte> bytes = pack;
        if (round % 200 == 160) bytes[arguments.below(bytes.size())] ^= std::byte{1};
        const anima_library library = anima_library_from_pack(cx, bytes.data(), bytes.size());
        successes["anima_library_from_pack"] += library.id != 0;
        arguments.remember(library);
        arguments.remember(anima_animator_create(cx, library, "sign"));
        const anima_animator tile = anima_animator_create(cx, library, "tile");
        anima_set(cx, tile, "power", 1);
        anima_update(cx, tile, 0.1);
        arguments.remember(tile);
        arguments.remember(anima_play_voice(cx, library, "hum", nullptr));
      }
      const Function& chosen = functions[arguments.below(functions.size())];
      // A library from TOML bakes the built-in one too, and would take most of the time.
      const auto is = [&](const char* start) { return chosen.name.starts_with(start); };
      const bool slow =
          is("anima_library_load") || is("anima_library_parse") || is("anima_library_b");
      if (slow && successes[chosen.name] > seed) continue;
      const bool unusual = chosen.name == "anima_library_poll" || chosen.name == "anima_mix";
      EXPECT_TRUE(chosen.call(nullptr, arguments) || unusual ||
                  chosen.name == "anima_playback_done")
          << chosen.name;
      // Most fail on one argument or another, so each has several tries.
      for (int tries = 0; tries < (successes[chosen.name] < 5 ? 400 : 16); ++tries) {
        const bool zero = chosen.call(cx, arguments);
        arguments.forget();
        if (*anima_error(cx) == '\0' || (!zero && chosen.name.ends_with("_destroy"))) {
          ++successes[chosen.name];
          break;
        }
        EXPECT_TRUE(zero || unusual) << chosen.name << ": " << anima_error(cx);
      }
    }
    anima_destroy(cx);
  }
  for (const Function& each : functions) EXPECT_GT(successes[each.name], 0) << each.name;
}

}  // namespace
}  // namespace anima::testing
