/* The examples of docs/c.md. It prints what they come to. */

#include <anima/anima.h>

#include <stdio.h>

static uint32_t triangles;

static void draw_triangles(int32_t blend, const anima_vertex* vertices, const uint32_t* indices,
                           uint32_t count) {
  if (blend == ANIMA_BLEND_NORMAL && vertices[indices[0]].x > -1000) triangles += count / 3;
}

static void on_audio(void* cx, float* samples, size_t frames) { anima_mix(cx, samples, frames); }

static void frame(anima_context* cx, anima_animator hero, double dt) {
  anima_set(cx, hero, "speed", 2.5f);
  anima_aim(cx, hero, "head", 3, -4);

  const int32_t count = anima_update(cx, hero, dt);
  anima_play_cues(cx, hero, NULL);
  for (int32_t i = 0; i < count; ++i) {
    anima_cue cue;
    anima_cue_init(&cue, sizeof cue);
    anima_get_cue(cx, hero, i, &cue);
    puts(cue.name);
  }

  anima_draw(cx, hero, NULL);

  anima_mesh mesh;
  anima_mesh_init(&mesh, sizeof mesh);
  anima_build_mesh(cx, NULL, &mesh);
  for (uint32_t i = 0; i < mesh.batch_count; ++i) {
    const anima_mesh_batch batch = mesh.batches[i];
    draw_triangles(batch.blend, mesh.vertices, mesh.indices + batch.first_index, batch.index_count);
  }
}

static void ring(anima_context* cx, float health) {
  anima_path ring = anima_path_create(cx);
  anima_path_add_circle(cx, ring, 40, 40, 30);

  anima_stroke stroke;
  anima_stroke_init(&stroke, sizeof stroke);
  stroke.width = 6, stroke.cap = ANIMA_CAP_ROUND, stroke.trim_end = health;
  anima_draw_style style;
  anima_draw_style_init(&style, sizeof style);
  anima_parse_color(cx, "crimson", &style.color);
  anima_draw_stroke(cx, ring, &stroke, &style);

  anima_bounds box;
  anima_list_bounds(cx, &box);
  printf("ring %.0f %.0f\n", box.left, box.right);
}

static void tween(anima_context* cx, double dt) {
  static float x;
  enum { LANDED = 1 };
  anima_tweener tweens = anima_tweener_create(cx);
  anima_motion steps[] = {anima_to(cx, ANIMA_FLOAT, &x, 200, 0.3, "out_back"), anima_delay(cx, 0.1),
                          anima_call(cx, LANDED)};
  anima_tweener_play(cx, tweens, anima_sequence(cx, steps, 3));

  anima_tweener_update(cx, tweens, dt);
  for (uint32_t event; (event = anima_tweener_event(cx, tweens)) != 0;) {
    if (event == LANDED) printf("landed at %g\n", x);
  }
}

int main(void) {
  static float samples[2 * 48000];
  float loudest = 0;
  anima_context* cx = anima_create();
  anima_animator hero = anima_animator_create(cx, anima_library_builtin(cx), "hero");
  anima_open_mixer(cx, NULL);
  frame(cx, hero, 0.3);
  on_audio(cx, samples, 48000);
  for (int i = 0; i < 2 * 48000; ++i) loudest = samples[i] > loudest ? samples[i] : loudest;
  printf("%s, %s\n", triangles > 100 ? "drawn" : "blank", loudest > 0.01f ? "heard" : "silent");
  ring(cx, 0.25f);
  tween(cx, 0.5);
  anima_destroy(cx);
  return 0;
}
