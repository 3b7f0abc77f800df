/* Anima for C99, and for any language that can call C. docs/c.md teaches it; this is the reference.
 *
 * Contexts. Everything lives in an `anima_context`, which one thread uses at a time. Only
 * `anima_mix` may be called from another. There are no globals and no callbacks.
 *
 * Ids. An object is an id. One that is zero, stale, of another kind or from another context makes
 * the call fail, and does no harm. Objects may be destroyed in any order. An id is below 2^53.
 *
 * Errors. A call that fails gives zero, a zero id or NULL, unless it says otherwise, and
 * `anima_error` says why. So does a null pointer, where NULL is given no meaning.
 *
 * Structs. One that starts with `size` may grow at its end in a later release. Start it with its
 * `_init`, which sets the size and the defaults; nothing past that size is ever touched. A null
 * pointer to such a struct of options stands for the defaults. Other structs never change.
 *
 * Text is UTF-8 and ends in a zero. Anima copies what it keeps of yours. Text that it gives lasts
 * until the library or animator that it came from is reloaded, assigned or destroyed.
 *
 * Units. Times are seconds, and angles degrees, clockwise. x runs right and y runs down.
 */

#ifndef ANIMA_ANIMA_H
#define ANIMA_ANIMA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From here to the closing brace there is no macro or directive, so that an FFI can read it. */

/* ---- Contexts and plain values ---- */

typedef struct anima_context anima_context;

/* 0 or 1. Given to Anima, any number but 0 is true. */
typedef int32_t anima_bool;

/* clang-format off */
typedef struct anima_library { uint64_t id; } anima_library;
typedef struct anima_animator { uint64_t id; } anima_animator;
typedef struct anima_path { uint64_t id; } anima_path;
typedef struct anima_sound { uint64_t id; } anima_sound;
typedef struct anima_motion { uint64_t id; } anima_motion;
typedef struct anima_tweener { uint64_t id; } anima_tweener;
typedef struct anima_playback { uint64_t id; } anima_playback;

typedef struct anima_vec2 { float x, y; } anima_vec2;
typedef struct anima_bounds { float left, top, right, bottom; } anima_bounds;
/* x' = a*x + c*y + e and y' = b*x + d*y + f. */
typedef struct anima_affine { float a, b, c, d, e, f; } anima_affine;
/* Straight sRGB and alpha, each from 0 to 1. */
typedef struct anima_color { float r, g, b, a; } anima_color;
/* clang-format on */

/* The release, such as "1.0.0". */
const char* anima_version(void);

anima_context* anima_create(void);
/* With all that is left in it. Stop the thread that calls `anima_mix` first. */
void anima_destroy(anima_context* cx);

/* Why the latest call failed, or "" if it did not. It lasts until the next call, except that a
 * `_destroy` which succeeds leaves it alone. Never NULL. */
const char* anima_error(const anima_context* cx);

/* Any CSS colour. */
anima_bool anima_parse_color(anima_context* cx, const char* text, anima_color* color);

/* ---- Libraries ---- */

/* It copies the bytes. */
anima_library anima_library_from_pack(anima_context* cx, const void* bytes, size_t size);

/* These five read TOML, and fail in a build without anima::asset. Your files lie over the built-in
 * library. The first two take files, folders and packs, and follow them in `anima_library_poll`. */
anima_library anima_library_load(anima_context* cx, const char* path);
anima_library anima_library_load_all(anima_context* cx, const char* const* paths, int32_t count);
anima_library anima_library_parse(anima_context* cx, const char* toml);
/* Files that you have read yourself, as from an archive. `names` are for messages. */
anima_library anima_library_parse_all(anima_context* cx, const char* const* names,
                                      const void* const* texts, const size_t* sizes, int32_t count);
anima_library anima_library_builtin(anima_context* cx);

/* Its memory is kept for as long as an animator or the draw list needs it, and sounds play on. */
anima_bool anima_library_destroy(anima_context* cx, anima_library library);

enum { ANIMA_RELOAD_FAILED = -1, ANIMA_RELOAD_UNCHANGED = 0, ANIMA_RELOAD_RELOADED = 1 };

/* Reads the files that have changed, and its animators follow. Call it between frames, since a
 * reload empties the draw list. A broken save fails once, and leaves the library as it was. */
int32_t anima_library_poll(anima_context* cx, anima_library library);
/* The errors and warnings of its files as they last were, or "". */
const char* anima_library_message(anima_context* cx, anima_library library);

/* What a library names, and then what an animator does. An animator has clips too. */
enum {
  ANIMA_FIGURES = 0,
  ANIMA_CLIPS = 1,
  ANIMA_VOICES = 2,
  ANIMA_FONTS = 3,
  ANIMA_PARTS = 4,
  ANIMA_INPUTS = 5,
  ANIMA_TRIGGERS = 6,
  ANIMA_PAINTS = 7,
  ANIMA_CONSTRAINTS = 8,
  ANIMA_LAYERS = 9
};

/* The name with that number, from 0. Past the last it gives NULL, and that is no error. */
const char* anima_library_name(anima_context* cx, anima_library library, int32_t kind,
                               int32_t index);

/* ---- Animators: a figure that the game drives. Points are in the figure's own units. ---- */

/* It runs its figure's machine, or else its idle. */
anima_animator anima_animator_create(anima_context* cx, anima_library library, const char* figure);
/* The sounds that its states hold are released. */
anima_bool anima_animator_destroy(anima_context* cx, anima_animator animator);

/* A copy is a snapshot, and assigning it back restores it. Between animators of one figure,
 * assigning takes no memory. */
anima_animator anima_animator_copy(anima_context* cx, anima_animator animator);
anima_bool anima_animator_assign(anima_context* cx, anima_animator to, anima_animator from);

/* As `anima_library_name`. Parts are numbered in file order, and layers from the bottom. */
const char* anima_animator_name(anima_context* cx, anima_animator animator, int32_t kind,
                                int32_t index);

typedef struct anima_figure_info {
  uint32_t size;
  int32_t part_count;
  const char* name;
  const char* title;
  const char* line;
  /* "", "" and 0 unless it is a family's member. */
  const char* family;
  const char* rarity;
  /* "" if it has none. */
  const char* voice;
  int32_t number;
  float pitch;
  /* From its origin to its furthest point at rest. */
  double reach;
} anima_figure_info;
void anima_figure_info_init(anima_figure_info* info, size_t size);
anima_bool anima_get_figure(anima_context* cx, anima_animator animator, anima_figure_info* info);

typedef struct anima_clip_info {
  uint32_t size;
  anima_bool loops;
  double duration;
  /* On this figure: a one-shot's duration with its lag and stagger. */
  double length;
} anima_clip_info;
void anima_clip_info_init(anima_clip_info* info, size_t size);
anima_bool anima_get_clip(anima_context* cx, anima_animator animator, const char* clip,
                          anima_clip_info* info);

/* Moves on, and gives the number of cues that were crossed, of which it keeps at most 1,024. */
int32_t anima_update(anima_context* cx, anima_animator animator, double step);

/* One beat of a haptic. */
typedef struct anima_pulse {
  float time, strength, duration;
} anima_pulse;

typedef struct anima_cue {
  uint32_t size;
  int32_t layer;
  /* How far into the step it fell. */
  double offset;
  const char* name;
  /* "" if it plays none. */
  const char* voice;
  /* It lasts until the next `anima_get_cue`. */
  const anima_pulse* haptic;
  int32_t pulse_count;
  float pitch;
  float gain;
  /* The end of a sound that a state held. */
  anima_bool release;
} anima_cue;
void anima_cue_init(anima_cue* cue, size_t size);
/* One of the latest update's, in order of time and then of layer. A reload forgets them. */
anima_bool anima_get_cue(anima_context* cx, anima_animator animator, int32_t index, anima_cue* cue);

/* The machine's inputs. A trigger is true for each layer's first look in the next update. */
anima_bool anima_set(anima_context* cx, anima_animator animator, const char* input, float value);
anima_bool anima_fire(anima_context* cx, anima_animator animator, const char* trigger);
float anima_input(anima_context* cx, anima_animator animator, const char* input);

typedef struct anima_play_options {
  uint32_t size;
  /* A one-shot stays on its last pose. */
  anima_bool hold;
  /* The crossfade from the present pose (0), and a one-shot's back to the idle (0.15). */
  double fade;
  double fade_back;
  /* With 0, playing the clip that is playing already changes nothing (1). */
  anima_bool restart;
  int32_t reserved;
} anima_play_options;
void anima_play_options_init(anima_play_options* options, size_t size);

/* These act on the first layer. A clip is the figure's, or else its library's. */
anima_bool anima_play(anima_context* cx, anima_animator animator, const char* clip,
                      const anima_play_options* options);
/* Up to four can wait. */
anima_bool anima_queue(anima_context* cx, anima_animator animator, const char* clip,
                       const anima_play_options* options);
anima_bool anima_idle(anima_context* cx, anima_animator animator, double fade);
anima_bool anima_stop(anima_context* cx, anima_animator animator, double fade);
anima_bool anima_seek(anima_context* cx, anima_animator animator, double time);
/* Whether nothing that was asked for is left to show. */
anima_bool anima_done(anima_context* cx, anima_animator animator);

/* These cover every layer. Below a speed of zero, clips run backward. */
anima_bool anima_pause(anima_context* cx, anima_animator animator);
anima_bool anima_resume(anima_context* cx, anima_animator animator);
anima_bool anima_paused(anima_context* cx, anima_animator animator);
anima_bool anima_set_speed(anima_context* cx, anima_animator animator, double speed);
double anima_speed(anima_context* cx, anima_animator animator);
anima_bool anima_set_reduce_motion(anima_context* cx, anima_animator animator, anima_bool on);
anima_bool anima_reduce_motion(anima_context* cx, anima_animator animator);
anima_bool anima_set_seed(anima_context* cx, anima_animator animator, uint32_t seed);
uint32_t anima_seed(anima_context* cx, anima_animator animator);

/* ---- Layers. Where `layer` is NULL or "", it is the first. ---- */

enum { ANIMA_LAYER_REPLACE = 0, ANIMA_LAYER_ADD = 1 };

typedef struct anima_layer_options {
  uint32_t size;
  int32_t mode;
  /* It moves these parts and their descendants, or with none every part. */
  const char* const* mask;
  int32_t mask_count;
  float weight;
} anima_layer_options;
void anima_layer_options_init(anima_layer_options* options, size_t size);
/* An empty layer on top. */
anima_bool anima_add_layer(anima_context* cx, anima_animator animator, const char* name,
                           const anima_layer_options* options);

/* Enters a state of the layer's machine now. */
anima_bool anima_layer_go(anima_context* cx, anima_animator animator, const char* layer,
                          const char* state, double fade);
anima_bool anima_layer_play(anima_context* cx, anima_animator animator, const char* layer,
                            const char* clip, const anima_play_options* options);
anima_bool anima_layer_stop(anima_context* cx, anima_animator animator, const char* layer,
                            double fade);
anima_bool anima_layer_set_weight(anima_context* cx, anima_animator animator, const char* layer,
                                  float weight);

typedef struct anima_layer_info {
  uint32_t size;
  float weight;
  /* Into the clip's lap. */
  double time;
  /* Each is "" if there is none. Of a blend, the clip is the heaviest. */
  const char* state;
  const char* clip;
} anima_layer_info;
void anima_layer_info_init(anima_layer_info* info, size_t size);
anima_bool anima_get_layer(anima_context* cx, anima_animator animator, const char* layer,
                           anima_layer_info* info);

/* ---- Overrides. Each stays until it is set again or cleared. ---- */

/* A change to a part: `scale` and `opacity` multiply (1), and the others add (0). */
typedef struct anima_channels {
  uint32_t size;
  float x, y, rotation, squash, scale, opacity;
} anima_channels;
void anima_channels_init(anima_channels* channels, size_t size);
anima_bool anima_adjust(anima_context* cx, anima_animator animator, const char* part,
                        const anima_channels* by);
/* Puts the part's joint there. This is how to move the target of an IK constraint. */
anima_bool anima_place(anima_context* cx, anima_animator animator, const char* part, float x,
                       float y);
/* Turns the part to face there. */
anima_bool anima_aim(anima_context* cx, anima_animator animator, const char* part, float x,
                     float y);
/* With its descendants. */
anima_bool anima_show(anima_context* cx, anima_animator animator, const char* part, anima_bool on);
/* Undoes the four above. */
anima_bool anima_clear(anima_context* cx, anima_animator animator, const char* part);

anima_bool anima_set_weight(anima_context* cx, anima_animator animator, const char* constraint,
                            float weight);

enum { ANIMA_GRADIENT_LINEAR = 0, ANIMA_GRADIENT_RADIAL = 1 };

/* Recolours every part that uses the paint, with one colour or a gradient of two to four. */
anima_bool anima_set_paint(anima_context* cx, anima_animator animator, const char* paint,
                           const anima_color* color);
anima_bool anima_set_paint_gradient(anima_context* cx, anima_animator animator, const char* paint,
                                    int32_t kind, const anima_color* colors, int32_t count);
anima_bool anima_clear_paint(anima_context* cx, anima_animator animator, const char* paint);

/* What a part with the `text` shape says. */
anima_bool anima_set_text(anima_context* cx, anima_animator animator, const char* part,
                          const char* text);
anima_bool anima_clear_text(anima_context* cx, anima_animator animator, const char* part);

/* Draws a figure of any library, at rest, under the part's matrix and at its depth. */
anima_bool anima_attach(anima_context* cx, anima_animator animator, const char* part,
                        anima_library library, const char* figure);
anima_bool anima_detach(anima_context* cx, anima_animator animator, const char* part);

typedef struct anima_placement {
  uint32_t size;
  float x, y;
  /* Pixels a unit (1). */
  float scale;
  float rotation;
  float opacity;
  /* Mirrors it left to right. */
  anima_bool flip;
  /* It fades as one picture, so that its parts do not show through each other. */
  anima_bool group;
  /* Everything drawn is mixed toward this colour by its alpha (0). */
  anima_color tint;
} anima_placement;
void anima_placement_init(anima_placement* placement, size_t size);
/* From the figure's units to pixels, and the point of the figure that lies on a pixel. */
anima_bool anima_placement_matrix(anima_context* cx, const anima_placement* placement,
                                  anima_affine* matrix);
anima_bool anima_to_figure(anima_context* cx, const anima_placement* placement, float x, float y,
                           anima_vec2* point);

/* Tell sway and bursts where it is in the world: evenly over the next update, or at once. */
anima_bool anima_move_to(anima_context* cx, anima_animator animator,
                         const anima_placement* placement);
anima_bool anima_teleport(anima_context* cx, anima_animator animator,
                          const anima_placement* placement);

/* ---- The finished pose ---- */

anima_bool anima_matrix(anima_context* cx, anima_animator animator, const char* part,
                        anima_affine* matrix);
float anima_opacity(anima_context* cx, anima_animator animator, const char* part);

typedef struct anima_part_pose {
  anima_affine matrix;
  float opacity;
} anima_part_pose;
/* Writes every part's, and gives their number. It fails if there are more than `capacity`. */
int32_t anima_pose(anima_context* cx, anima_animator animator, anima_part_pose* parts,
                   int32_t capacity);

/* The name of the frontmost part that shows there. With none it gives NULL, and no error. */
const char* anima_part_at(anima_context* cx, anima_animator animator, float x, float y);
/* Whether that part covers the point, even if it is hidden. */
anima_bool anima_contains(anima_context* cx, anima_animator animator, const char* part, float x,
                          float y);

/* ---- Paths: a game's own lines and curves ---- */

anima_path anima_path_create(anima_context* cx);
/* From SVG path data. */
anima_path anima_path_parse(anima_context* cx, const char* data);
anima_bool anima_path_destroy(anima_context* cx, anima_path path);

/* It keeps its memory. */
anima_bool anima_path_clear(anima_context* cx, anima_path path);
anima_bool anima_path_move_to(anima_context* cx, anima_path path, float x, float y);
anima_bool anima_path_line_to(anima_context* cx, anima_path path, float x, float y);
anima_bool anima_path_quad_to(anima_context* cx, anima_path path, float x1, float y1, float x,
                              float y);
anima_bool anima_path_cubic_to(anima_context* cx, anima_path path, float x1, float y1, float x2,
                               float y2, float x, float y);
anima_bool anima_path_close(anima_context* cx, anima_path path);
anima_bool anima_path_add_circle(anima_context* cx, anima_path path, float x, float y,
                                 float radius);
anima_bool anima_path_add_rectangle(anima_context* cx, anima_path path, float left, float top,
                                    float right, float bottom, float corner_radius);
anima_bool anima_path_transform(anima_context* cx, anima_path path, const anima_affine* matrix);
float anima_path_length(anima_context* cx, anima_path path);

/* Gives paths the same contours and curves as each other, so that they can be morphed. */
anima_bool anima_match_paths(anima_context* cx, const anima_path* paths, int32_t count);
/* Makes `path` base + the sum of weight * (form - base). It may be none of the others. */
anima_bool anima_path_set_morph(anima_context* cx, anima_path path, anima_path base,
                                const anima_path* forms, const float* weights, int32_t count);

enum { ANIMA_CAP_BUTT = 0, ANIMA_CAP_ROUND = 1, ANIMA_CAP_SQUARE = 2 };
enum { ANIMA_JOIN_MITER = 0, ANIMA_JOIN_ROUND = 1, ANIMA_JOIN_BEVEL = 2 };

/* The words, the defaults and the results are SVG's. Lengths are in the path's own units. */
typedef struct anima_stroke {
  uint32_t size;
  float width;
  int32_t cap;
  int32_t join;
  const float* dash;
  int32_t dash_count;
  float dash_offset;
  float miter_limit;
  /* The share of its length that is stroked (0 to 1), and how many laps that is moved on by. */
  float trim_start, trim_end, trim_offset;
} anima_stroke;
void anima_stroke_init(anima_stroke* stroke, size_t size);
anima_bool anima_path_stroke_contains(anima_context* cx, anima_path path,
                                      const anima_stroke* stroke, float x, float y);

/* ---- The draw list. A context has one, which is filled from back to front. ---- */

anima_bool anima_draw(anima_context* cx, anima_animator animator, const anima_placement* placement);

/* clang-format off */
typedef struct anima_gradient_stop { float offset; anima_color color; } anima_gradient_stop;
/* clang-format on */

/* In the shape's units. A linear one runs between the two points. A radial one is a circle around
 * `from`, through `to`. */
typedef struct anima_gradient {
  uint32_t size;
  int32_t kind;
  /* From 1 to 64, with rising offsets from 0 to 1. */
  const anima_gradient_stop* stops;
  int32_t stop_count;
  anima_vec2 from, to;
  /* Where a radial one starts, if not at its centre. */
  anima_bool has_focus;
  anima_vec2 focus;
  /* From the units of those points to the shape's. */
  anima_affine matrix;
} anima_gradient;
void anima_gradient_init(anima_gradient* gradient, size_t size);

enum {
  ANIMA_BLEND_NORMAL = 0,
  ANIMA_BLEND_ADD = 1,
  ANIMA_BLEND_MULTIPLY = 2,
  ANIMA_BLEND_SCREEN = 3
};
enum { ANIMA_FILL_RULE_NONZERO = 0, ANIMA_FILL_RULE_EVENODD = 1 };

typedef struct anima_draw_style {
  uint32_t size;
  int32_t blend;
  /* If it is not NULL, it is painted in place of `color` (white). */
  const anima_gradient* gradient;
  anima_color color;
  /* From the path's units to pixels. */
  anima_affine matrix;
  float opacity;
  int32_t fill_rule;
} anima_draw_style;
void anima_draw_style_init(anima_draw_style* style, size_t size);

/* The list keeps what it needs, so the path can be changed at once. */
anima_bool anima_draw_fill(anima_context* cx, anima_path path, const anima_draw_style* style);
anima_bool anima_draw_stroke(anima_context* cx, anima_path path, const anima_stroke* stroke,
                             const anima_draw_style* style);

enum { ANIMA_ALIGN_CENTER = 0, ANIMA_ALIGN_LEFT = 1, ANIMA_ALIGN_RIGHT = 2 };

/* The origin of a text is on its first baseline. */
typedef struct anima_text_style {
  uint32_t size;
  /* The em (1), which is `size` in TOML and C++. */
  float text_size;
  int32_t align;
  /* Lines wrap to stay within it, unless it is zero. */
  float width;
  /* In ems: added between characters (0), and from one baseline to the next (1.2). */
  float spacing, line_height;
  anima_color color;
} anima_text_style;
void anima_text_style_init(anima_text_style* style, size_t size);

anima_bool anima_draw_text(anima_context* cx, anima_library library, const char* font,
                           const char* text, const anima_text_style* style,
                           const anima_placement* placement);
anima_bool anima_measure_text(anima_context* cx, anima_library library, const char* font,
                              const char* text, const anima_text_style* style,
                              anima_bounds* bounds);

/* What is drawn from `anima_begin_mask` to `anima_push_mask` is not painted: its area is a mask.
 * Until the matching pop, what follows shows only inside it, or with `invert` only outside. */
anima_bool anima_begin_mask(anima_context* cx);
anima_bool anima_push_mask(anima_context* cx, anima_bool invert);
/* Until the matching pop, what follows makes one picture, which fades and blends as one. */
anima_bool anima_push_group(anima_context* cx, float opacity, int32_t blend);
anima_bool anima_pop(anima_context* cx);

/* A box in pixels around all that the list paints, whatever its masks. All zero if it is empty. */
anima_bool anima_list_bounds(anima_context* cx, anima_bounds* bounds);
anima_bool anima_list_clear(anima_context* cx);

/* ---- Pixels and triangles. Each call empties the list, even if it fails. ---- */

/* Draws over premultiplied RGBA, four bytes a pixel. `stride` is the pixels from one row to the
 * next: 0 for the width, and negative for an image whose rows run backward from `pixels`. */
anima_bool anima_rasterize(anima_context* cx, void* pixels, int32_t width, int32_t height,
                           int32_t stride);

/* One bit is eight pixels a byte, the leftmost in the high bit, set for white, and dithered. */
enum { ANIMA_PIXELS_RGBA = 0, ANIMA_PIXELS_BGRA = 1, ANIMA_PIXELS_ONE_BIT = 2 };

typedef struct anima_surface {
  uint32_t size;
  int32_t format;
  void* pixels;
  /* How many bytes there are at `pixels`. Too few is an error. */
  size_t byte_count;
  int32_t width, height;
  /* From one row to the next, in pixels, or for one bit in bytes. 0 is as few as hold the width. */
  int32_t stride;
  int32_t reserved;
} anima_surface;
void anima_surface_init(anima_surface* surface, size_t size);
anima_bool anima_rasterize_surface(anima_context* cx, const anima_surface* surface);

/* In pixels, with straight RGBA. */
typedef struct anima_vertex {
  float x, y;
  uint8_t color[4];
} anima_vertex;

/* A run of triangles that share a blend. In multiply and screen, colours are premultiplied. */
typedef struct anima_mesh_batch {
  int32_t blend;
  uint32_t first_index, index_count;
} anima_mesh_batch;

typedef struct anima_mesh_options {
  uint32_t size;
  /* The width over which an edge fades (1): a pixel of the screen, or 0 for hard edges. */
  float feather;
  /* What lies outside may be left out (16,384 each way). */
  anima_bounds clip;
} anima_mesh_options;
void anima_mesh_options_init(anima_mesh_options* options, size_t size);

/* Draw the batches in order, with no texture or culling. The arrays last until the next build. */
typedef struct anima_mesh {
  uint32_t size;
  uint32_t vertex_count, index_count, batch_count;
  const anima_vertex* vertices;
  const uint32_t* indices;
  const anima_mesh_batch* batches;
} anima_mesh;
void anima_mesh_init(anima_mesh* mesh, size_t size);
anima_bool anima_build_mesh(anima_context* cx, const anima_mesh_options* options, anima_mesh* mesh);

/* ---- Sound. A context has one mixer, which opens no device. ---- */

typedef struct anima_mixer_options {
  uint32_t size;
  /* From 8,000 to 384,000 Hz (48,000). */
  int32_t sample_rate;
  /* How many can sound at once, from 1 to 4,096 (32). */
  int32_t voices;
} anima_mixer_options;
void anima_mixer_options_init(anima_mixer_options* options, size_t size);
/* Once, before the other calls here. */
anima_bool anima_open_mixer(anima_context* cx, const anima_mixer_options* options);

/* Writes `frames` pairs of left and right, each from -1 to 1; silence until the mixer is open. One
 * audio thread may call it while another uses the context. It never locks, allocates or changes
 * `anima_error`, and fails only for a null pointer. */
anima_bool anima_mix(anima_context* cx, float* samples, size_t frames);

typedef struct anima_sound_options {
  uint32_t size;
  /* From 0 to 16 (1). */
  float gain;
  /* From the start of the next mix. A cue's offset is added. */
  double delay;
  /* NULL for "main". */
  const char* bus;
  /* From -1, left, to 1. */
  float pan;
  /* In Hz (440), and what picks the noise. A cue has its own of both. */
  float pitch;
  uint32_t seed;
  int32_t reserved;
} anima_sound_options;
void anima_sound_options_init(anima_sound_options* options, size_t size);

anima_sound anima_play_voice(anima_context* cx, anima_library library, const char* voice,
                             const anima_sound_options* options);
/* One cue of the animator's latest update. If it starts no sound: a zero id, and no error. */
anima_sound anima_play_cue(anima_context* cx, anima_animator animator, int32_t index,
                           const anima_sound_options* options);
/* All of them, exactly in time with each other. */
anima_bool anima_play_cues(anima_context* cx, anima_animator animator,
                           const anima_sound_options* options);
/* Releases what its states hold now, as when it falls out of earshot. Its next update has the cues
 * that start them again. */
anima_bool anima_release_sounds(anima_context* cx, anima_animator animator);

/* A sound's id is stale once it has ended. These get there over `over`, and at least 10 ms. */
anima_bool anima_sound_set_gain(anima_context* cx, anima_sound sound, float gain, double over);
anima_bool anima_sound_set_pitch(anima_context* cx, anima_sound sound, float pitch, double over);
anima_bool anima_sound_set_pan(anima_context* cx, anima_sound sound, float pan, double over);
/* One of its voice's inputs, from 0 to 1. */
anima_bool anima_sound_set(anima_context* cx, anima_sound sound, const char* input, float value,
                           double over);
/* A voice that holds dies away; any other plays on. */
anima_bool anima_sound_release(anima_context* cx, anima_sound sound);
anima_bool anima_sound_stop(anima_context* cx, anima_sound sound);
/* A stale id is no error here. */
anima_bool anima_sound_playing(anima_context* cx, anima_sound sound);
anima_bool anima_stop_sounds(anima_context* cx);
/* How many were sounding when `anima_mix` last returned. */
int32_t anima_sounding(anima_context* cx);

/* Up to 16 with "main", which is there from the start. */
anima_bool anima_add_bus(anima_context* cx, const char* name);
anima_bool anima_bus_set_gain(anima_context* cx, const char* bus, float gain, double over);
/* Muted sounds run on unheard, and paused ones stand still. */
anima_bool anima_bus_set_mute(anima_context* cx, const char* bus, anima_bool mute, double over);
anima_bool anima_bus_set_pause(anima_context* cx, const char* bus, anima_bool pause, double over);
/* Turns `bus` down to `gain` whenever something is heard on `under`. A gain of 1 undoes it. */
anima_bool anima_duck(anima_context* cx, const char* bus, const char* under, float gain,
                      double attack, double release);

/* ---- Eases and springs ---- */

/* An ease is written as in TOML: "out_back", "spring(0.4)", or any of CSS. NULL is linear. */
float anima_ease(anima_context* cx, const char* ease, float t);

/* Where `value` is after `step`, if it halves its distance from `target` every `half_life`. */
double anima_damp(double value, double target, double half_life, double step);

/* A point that chases a target. It is all yours, to set and to copy. For one number, use x. */
typedef struct anima_spring {
  uint32_t size;
  /* From 0, which never passes its target, to just under 1. */
  float bounce;
  /* About how long it takes to catch up (0.2), and its most units a second (infinity). */
  double smooth_time, max_speed;
  double x, y, velocity_x, velocity_y, target_x, target_y;
} anima_spring;
void anima_spring_init(anima_spring* spring, size_t size);
/* The size of the steps does not matter. */
anima_bool anima_spring_update(anima_context* cx, anima_spring* spring, double step);
/* Whether it is within `tolerance` of its target, and too slow to leave again. */
anima_bool anima_spring_settled(anima_context* cx, const anima_spring* spring, double tolerance);

/* ---- Tweens ----
 *
 * A motion describes what should move, and a tweener plays it. A call that takes a motion uses its
 * id up, even if it fails, so calls can be nested and nothing is left to destroy. A target must
 * stay where it is until its play has ended, or its tweener is destroyed. */

/* What `target` points at. */
enum { ANIMA_FLOAT = 0, ANIMA_DOUBLE = 1, ANIMA_INT32 = 2 };

/* From or to wherever the target is when this starts; between two values; by a distance. */
anima_motion anima_to(anima_context* cx, int32_t type, void* target, double end, double duration,
                      const char* ease);
anima_motion anima_from(anima_context* cx, int32_t type, void* target, double start,
                        double duration, const char* ease);
anima_motion anima_from_to(anima_context* cx, int32_t type, void* target, double start, double end,
                           double duration, const char* ease);
anima_motion anima_by(anima_context* cx, int32_t type, void* target, double amount, double duration,
                      const char* ease);
/* The shortest way round. `full_turn` is 360 for degrees. The target is no integer. */
anima_motion anima_turn_to(anima_context* cx, int32_t type, void* target, double end,
                           double duration, const char* ease, double full_turn);
/* Offsets that die away, and add to whatever else moves the target. 24 and 3 are usual. */
anima_motion anima_shake(anima_context* cx, int32_t type, void* target, double amount,
                         double duration, float frequency, uint32_t seed);
anima_motion anima_punch(anima_context* cx, int32_t type, void* target, double amount,
                         double duration, int32_t swings);
/* Colours are mixed in Oklab. */
anima_motion anima_color_to(anima_context* cx, anima_color* target, const anima_color* end,
                            double duration, const char* ease);
/* Along points at even speed, which it copies. */
anima_motion anima_along(anima_context* cx, anima_vec2* target, const anima_vec2* points,
                         int32_t count, anima_bool smooth, anima_bool closed, double duration,
                         const char* ease);
anima_motion anima_delay(anima_context* cx, double duration);
/* Takes no time, and leaves `event`, which is not zero, for `anima_tweener_event`. */
anima_motion anima_call(anima_context* cx, uint32_t event);

/* One after another; all at once; each `gap` after the one before. They nest up to 100 deep. */
anima_motion anima_sequence(anima_context* cx, const anima_motion* members, int32_t count);
anima_motion anima_parallel(anima_context* cx, const anima_motion* members, int32_t count);
anima_motion anima_stagger(anima_context* cx, const anima_motion* members, int32_t count,
                           double gap);

/* Each gives the motion, changed. `plays` counts the first. */
anima_motion anima_repeat(anima_context* cx, anima_motion motion, int32_t plays);
anima_motion anima_forever(anima_context* cx, anima_motion motion);
/* There and back is one play. */
anima_motion anima_yoyo(anima_context* cx, anima_motion motion);
/* Each repeat of a `by` goes on from where the last one ended. */
anima_motion anima_accumulate(anima_context* cx, anima_motion motion);
/* Writes whole numbers. */
anima_motion anima_snap(anima_context* cx, anima_motion motion);
/* Its playback can still seek and restart after the end, until it is released. */
anima_motion anima_keep(anima_context* cx, anima_motion motion);
/* As `anima_call`: after the last repeat, and if the play is cancelled before that. */
anima_motion anima_on_complete(anima_context* cx, anima_motion motion, uint32_t event);
anima_motion anima_on_cancel(anima_context* cx, anima_motion motion, uint32_t event);

/* This one leaves its argument alive, so that a motion can be played again. */
anima_motion anima_motion_copy(anima_context* cx, anima_motion motion);
anima_bool anima_motion_destroy(anima_context* cx, anima_motion motion);

anima_tweener anima_tweener_create(anima_context* cx);
/* It drops its plays, and touches no target. */
anima_bool anima_tweener_destroy(anima_context* cx, anima_tweener tweener);
/* It starts at the next update. A target has one writer: a new play takes it over from an old. */
anima_playback anima_tweener_play(anima_context* cx, anima_tweener tweener, anima_motion motion);
anima_bool anima_tweener_update(anima_context* cx, anima_tweener tweener, double step);
/* Takes the oldest event that has not been read, or gives zero. Up to 65,536 wait. */
uint32_t anima_tweener_event(anima_context* cx, anima_tweener tweener);
/* Cancels every play. */
anima_bool anima_tweener_stop_all(anima_context* cx, anima_tweener tweener);
/* How many plays have not ended. */
int32_t anima_tweener_count(anima_context* cx, anima_tweener tweener);
anima_bool anima_tweener_set_reduce_motion(anima_context* cx, anima_tweener tweener, anima_bool on);

/* A playback's id is stale once its play has ended, unless it was kept. */
anima_bool anima_playback_pause(anima_context* cx, anima_playback playback);
anima_bool anima_playback_resume(anima_context* cx, anima_playback playback);
anima_bool anima_playback_seek(anima_context* cx, anima_playback playback, double time);
anima_bool anima_playback_set_speed(anima_context* cx, anima_playback playback, double speed);
anima_bool anima_playback_restart(anima_context* cx, anima_playback playback);
/* Goes to the end now; or leaves the values where they are. */
anima_bool anima_playback_finish(anima_context* cx, anima_playback playback);
anima_bool anima_playback_cancel(anima_context* cx, anima_playback playback);
/* Undoes `anima_keep`. */
anima_bool anima_playback_release(anima_context* cx, anima_playback playback);
/* 1 for a stale id, which is no error here. */
anima_bool anima_playback_done(anima_context* cx, anima_playback playback);

typedef struct anima_playback_info {
  uint32_t size;
  anima_bool paused;
  double speed, elapsed, duration;
  /* From 0 to 1. */
  double progress;
} anima_playback_info;
void anima_playback_info_init(anima_playback_info* info, size_t size);
anima_bool anima_get_playback(anima_context* cx, anima_playback playback,
                              anima_playback_info* info);

#ifdef __cplusplus
}
#endif

#endif
