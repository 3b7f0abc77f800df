#include "c/structs.hpp"

#include <anima/figure/player.hpp>
#include <anima/motion/spring.hpp>
#include <anima/render/mesh.hpp>
#include <anima/shape/text.hpp>
#include <anima/sound/mixer.hpp>

#include <algorithm>
#include <cstring>

namespace anima::c {
namespace {

constexpr std::size_t size_bytes = sizeof(std::uint32_t);
/// No struct will grow this large, so a larger size is one that was never set.
constexpr std::size_t most_bytes = 4096;

void copy_shared(void* to, const void* from, std::size_t size, std::size_t our_size,
                 std::size_t pointer) {
  std::size_t shared = std::min(size, our_size) / size_bytes * size_bytes;
  if (pointer != 0 && shared < pointer + sizeof(void*)) shared = std::min(shared, pointer);
  if (shared <= size_bytes) return;
  std::memcpy(static_cast<char*>(to) + size_bytes, static_cast<const char*>(from) + size_bytes,
              shared - size_bytes);
}

constexpr anima_affine identity = std::bit_cast<anima_affine>(Affine{});
constexpr anima_color white{1, 1, 1, 1};

}  // namespace

bool copy_fields(Context* cx, void* to, const void* from, const void* callers, std::size_t our_size,
                 std::size_t pointer) {
  std::uint32_t size = 0;
  std::memcpy(&size, callers, size_bytes);
  if (size < size_bytes || size > most_bytes) {
    return cx->fail("a struct's `size` is not set: call its _init first");
  }
  copy_shared(to, from, size, our_size, pointer);
  return true;
}

void init_fields(void* target, std::size_t size, const void* defaults, std::size_t our_size,
                 std::size_t pointer) {
  if (target == nullptr || size < size_bytes || size > most_bytes) return;
  std::memset(target, 0, size);
  copy_shared(target, defaults, size, our_size, pointer);
  const auto stored = static_cast<std::uint32_t>(size);
  std::memcpy(target, &stored, size_bytes);
}

std::optional<Placement> placement_of(Context* cx, const anima_placement* given) {
  anima_placement p;
  if (!read(cx, given, anima_placement_init, p)) return std::nullopt;
  if (!cx->finite({p.x, p.y, p.scale, p.rotation, p.opacity})) return std::nullopt;
  return Placement{{p.x, p.y},  p.scale,          p.rotation,  p.opacity,
                   p.flip != 0, color_of(p.tint), p.group != 0};
}

std::optional<Stroke> stroke_of(Context* cx, const anima_stroke* given) {
  anima_stroke s;
  if (!read(cx, given, anima_stroke_init, s) || !cx->known(s.cap, ANIMA_CAP_SQUARE, "cap") ||
      !cx->known(s.join, ANIMA_JOIN_BEVEL, "join") || !cx->given(s.dash, s.dash_count, "dash")) {
    return std::nullopt;
  }
  return Stroke{.width = s.width,
                .cap = static_cast<LineCap>(s.cap),
                .join = static_cast<LineJoin>(s.join),
                .miter_limit = s.miter_limit,
                .dash = {s.dash, static_cast<std::size_t>(s.dash_count)},
                .dash_offset = s.dash_offset,
                .trim_start = s.trim_start,
                .trim_end = s.trim_end,
                .trim_offset = s.trim_offset};
}

}  // namespace anima::c

using namespace anima;
using c::init;

void anima_figure_info_init(anima_figure_info* info, size_t size) { init(info, size); }
void anima_clip_info_init(anima_clip_info* info, size_t size) { init(info, size); }
void anima_cue_init(anima_cue* cue, size_t size) { init(cue, size); }
void anima_layer_info_init(anima_layer_info* info, size_t size) { init(info, size); }
void anima_surface_init(anima_surface* surface, size_t size) { init(surface, size); }
void anima_mesh_init(anima_mesh* mesh, size_t size) { init(mesh, size); }
void anima_playback_info_init(anima_playback_info* info, size_t size) { init(info, size); }

void anima_play_options_init(anima_play_options* options, size_t size) {
  anima_play_options whole{};
  whole.fade_back = PlayOptions{}.fade_back.seconds();
  whole.restart = 1;
  init(options, size, whole);
}

void anima_layer_options_init(anima_layer_options* options, size_t size) {
  anima_layer_options whole{};
  whole.weight = 1;
  init(options, size, whole);
}

void anima_channels_init(anima_channels* channels, size_t size) {
  anima_channels whole{};
  whole.scale = whole.opacity = 1;
  init(channels, size, whole);
}

void anima_placement_init(anima_placement* placement, size_t size) {
  anima_placement whole{};
  whole.scale = whole.opacity = 1;
  init(placement, size, whole);
}

void anima_stroke_init(anima_stroke* stroke, size_t size) {
  anima_stroke whole{};
  whole.width = whole.trim_end = 1;
  whole.miter_limit = Stroke{}.miter_limit;
  init(stroke, size, whole);
}

void anima_gradient_init(anima_gradient* gradient, size_t size) {
  anima_gradient whole{};
  whole.to.x = 1;
  whole.matrix = c::identity;
  init(gradient, size, whole);
}

void anima_draw_style_init(anima_draw_style* style, size_t size) {
  anima_draw_style whole{};
  whole.color = c::white;
  whole.matrix = c::identity;
  whole.opacity = 1;
  init(style, size, whole);
}

void anima_text_style_init(anima_text_style* style, size_t size) {
  anima_text_style whole{};
  whole.text_size = 1;
  whole.line_height = TextStyle{}.line_height;
  whole.color = c::white;
  init(style, size, whole);
}

void anima_mesh_options_init(anima_mesh_options* options, size_t size) {
  constexpr MeshOptions usual;
  init(options, size, {0, usual.feather, std::bit_cast<anima_bounds>(usual.clip)});
}

void anima_mixer_options_init(anima_mixer_options* options, size_t size) {
  constexpr MixerOptions usual;
  init(options, size, {0, usual.sample_rate, usual.voices});
}

void anima_sound_options_init(anima_sound_options* options, size_t size) {
  anima_sound_options whole{};
  whole.gain = 1;
  whole.pitch = SoundOptions{}.pitch;
  init(options, size, whole);
}

void anima_spring_init(anima_spring* spring, size_t size) {
  constexpr SpringOptions usual;
  anima_spring whole{};
  whole.smooth_time = usual.smooth_time.seconds();
  whole.max_speed = usual.max_speed;
  init(spring, size, whole);
}

anima_bool anima_parse_color(anima_context* cx, const char* text, anima_color* color) {
  return c::guarded<anima_bool>(cx, [&]() -> bool {
    if (!cx->given(text, "text")) return false;
    const Result<Color> parsed = parse_color(text);
    if (!parsed) return cx->fail({parsed.error().message()});
    return c::put(cx, color, "color", *parsed);
  });
}

anima_bool anima_placement_matrix(anima_context* cx, const anima_placement* placement,
                                  anima_affine* matrix) {
  return c::guarded<anima_bool>(cx, [&] {
    const std::optional<Placement> place = c::placement_of(cx, placement);
    return place && c::put(cx, matrix, "matrix", place->matrix());
  });
}

anima_bool anima_to_figure(anima_context* cx, const anima_placement* placement, float x, float y,
                           anima_vec2* point) {
  return c::guarded<anima_bool>(cx, [&] {
    const std::optional<Placement> place = c::placement_of(cx, placement);
    return place && c::put(cx, point, "point", place->to_figure({x, y}));
  });
}
