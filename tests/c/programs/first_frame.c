/* Draws the moth of the pack on standard input, and writes the pixels to standard output. */

#include <anima/anima.h>

#include <stdio.h>

static unsigned char bytes[1 << 20];
static uint32_t pixels[400 * 240];

int main(void) {
  const size_t size = fread(bytes, 1, sizeof bytes, stdin);

  anima_context* cx = anima_create();
  anima_library library = anima_library_from_pack(cx, bytes, size); /* copies them */
  if (!library.id) fprintf(stderr, "%s\n", anima_error(cx));
  anima_animator moth = anima_animator_create(cx, library, "moth");
  anima_play(cx, moth, "wake", NULL);
  anima_update(cx, moth, 0.25);

  anima_placement place;
  anima_placement_init(&place, sizeof place);
  place.x = 120, place.y = 80, place.scale = 24;
  anima_draw(cx, moth, &place);
  anima_rasterize(cx, pixels, 400, 240,
                  0); /* premultiplied RGBA; a stride of 0 is the width; empties the list */
  anima_animator_destroy(cx, moth);
  anima_destroy(cx);

  return fwrite(pixels, sizeof pixels, 1, stdout) != 1;
}
