using System;
using System.Runtime.InteropServices;

static class Anima {
  public struct Id { public ulong id; }
  public struct Placement { public uint size; public float x, y, scale; }

  const string C = "anima_c";
  [DllImport(C)] public static extern IntPtr anima_create();
  [DllImport(C)] public static extern void anima_destroy(IntPtr cx);
  [DllImport(C)] public static extern IntPtr anima_error(IntPtr cx);
  [DllImport(C)] public static extern Id anima_library_from_pack(IntPtr cx, byte[] bytes, UIntPtr size);
  [DllImport(C)] public static extern Id anima_animator_create(IntPtr cx, Id library, string figure);
  [DllImport(C)] public static extern int anima_play(IntPtr cx, Id animator, string clip, IntPtr options);
  [DllImport(C)] public static extern int anima_update(IntPtr cx, Id animator, double step);
  [DllImport(C)] public static extern int anima_draw(IntPtr cx, Id animator, ref Placement placement);
  [DllImport(C)] public static extern int anima_rasterize(IntPtr cx, [In, Out] byte[] pixels, int width, int height, int stride);
}

static class FirstFrame {
  static void Main() {
    IntPtr cx = Anima.anima_create();
    byte[] pack = System.IO.File.ReadAllBytes("creatures.anima");
    Anima.Id library = Anima.anima_library_from_pack(cx, pack, (UIntPtr)pack.Length);
    if (library.id == 0) throw new Exception(Marshal.PtrToStringUTF8(Anima.anima_error(cx)));
    Anima.Id moth = Anima.anima_animator_create(cx, library, "moth");
    Anima.anima_play(cx, moth, "wake", IntPtr.Zero);
    Anima.anima_update(cx, moth, 0.25);

    var place = new Anima.Placement { size = 16, x = 120, y = 80, scale = 24 };
    var pixels = new byte[4 * 400 * 240];
    Anima.anima_draw(cx, moth, ref place);
    Anima.anima_rasterize(cx, pixels, 400, 240, 0);
    Anima.anima_destroy(cx);
    Console.OpenStandardOutput().Write(pixels, 0, pixels.Length);
  }
}
