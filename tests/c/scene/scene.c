/* scene.cpp, in C. */

#include <anima/anima.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void run(anima_context* cx, anima_animator hero, int count) {
  anima_cue cue;
  anima_part_pose parts[256];
  anima_cue_init(&cue, sizeof cue);
  for (int frame = 0; frame < count; ++frame) {
    const int cues = anima_update(cx, hero, 1.0 / 60);
    for (int i = 0; i < cues && anima_get_cue(cx, hero, i, &cue); ++i) {
      printf("cue %d %s %d %.9g %.9g\n", frame, cue.name, cue.layer, cue.offset, cue.pitch);
    }
  }
  const int part_count = anima_pose(cx, hero, parts, 256);
  for (int part = 0; part < part_count; ++part) {
    const anima_affine m = parts[part].matrix;
    printf("part %s %.9g %.9g %.9g %.9g %.9g %.9g %.9g\n",
           anima_animator_name(cx, hero, ANIMA_PARTS, part), m.a, m.b, m.c, m.d, m.e, m.f,
           parts[part].opacity);
  }
}

int main(int argc, char** argv) {
  anima_context* cx = anima_create();
  const anima_library library = anima_library_load(cx, argc > 1 ? argv[1] : "");
  const anima_animator hero = anima_animator_create(cx, library, "hero");
  anima_animator saved = {0};
  char line[256];
  while (!*anima_error(cx) && fgets(line, sizeof line, stdin)) {
    char verb[64] = "", a[64] = "", b[64] = "", c[64] = "";
    anima_channels by;
    anima_placement place;
    anima_play_options how;
    sscanf(line, "%63s %63s %63s %63s", verb, a, b, c);
    anima_channels_init(&by, sizeof by);
    anima_placement_init(&place, sizeof place);
    anima_play_options_init(&how, sizeof how);
    place.x = atof(a);
    by.rotation = place.y = how.fade = atof(b);

    if (!strcmp(verb, "run")) run(cx, hero, atoi(a));
    if (!strcmp(verb, "seed")) anima_set_seed(cx, hero, atoi(a));
    if (!strcmp(verb, "speed")) anima_set_speed(cx, hero, atof(a));
    if (!strcmp(verb, "set")) anima_set(cx, hero, a, atof(b));
    if (!strcmp(verb, "fire")) anima_fire(cx, hero, a);
    if (!strcmp(verb, "aim")) anima_aim(cx, hero, a, atof(b), atof(c));
    if (!strcmp(verb, "place")) anima_place(cx, hero, a, atof(b), atof(c));
    if (!strcmp(verb, "adjust")) anima_adjust(cx, hero, a, &by);
    if (!strcmp(verb, "move_to")) anima_move_to(cx, hero, &place);
    if (!strcmp(verb, "play")) anima_play(cx, hero, a, &how);
    if (!strcmp(verb, "go")) anima_layer_go(cx, hero, a, b, 0);
    if (!strcmp(verb, "save")) saved = anima_animator_copy(cx, hero);
    if (!strcmp(verb, "restore")) anima_animator_assign(cx, hero, saved);
  }
  const int failed = *anima_error(cx) != 0;
  fputs(anima_error(cx), stderr);
  anima_destroy(cx);
  return failed;
}
