import ctypes as c
import sys

anima = c.CDLL("libanima_c.so.1")


class Id(c.Structure):
    _fields_ = [("id", c.c_uint64)]


class Placement(c.Structure):  # A struct may stop short, since it carries its size.
    _fields_ = [("size", c.c_uint32), ("x", c.c_float), ("y", c.c_float), ("scale", c.c_float)]


anima.anima_create.restype = c.c_void_p
anima.anima_error.restype = c.c_char_p
anima.anima_library_load.restype = anima.anima_animator_create.restype = Id

cx = c.c_void_p(anima.anima_create())
library = anima.anima_library_load(cx, b"creatures.anima")
if not library.id:
    sys.exit(anima.anima_error(cx).decode())
moth = anima.anima_animator_create(cx, library, b"moth")
anima.anima_play(cx, moth, b"wake", None)
anima.anima_update(cx, moth, c.c_double(0.25))

pixels = (c.c_uint32 * (400 * 240))()
anima.anima_draw(cx, moth, c.byref(Placement(c.sizeof(Placement), 120, 80, 24)))
anima.anima_rasterize(cx, pixels, 400, 240, 0)
anima.anima_destroy(cx)

sys.stdout.buffer.write(pixels)
