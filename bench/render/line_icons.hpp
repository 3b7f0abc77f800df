#pragma once

// What the benchmark `stroke` draws.

#include <anima/render/draw_list.hpp>

#include <vector>

namespace anima::bench {

/// 500 icons, spread evenly through `lucide-static`, each at its own place and angle at 64 px. They
/// are stroked as their files say: 2 units of 24 wide, with round caps and joins.
class LineIcons {
 public:
  LineIcons();

  /// Trims and strokes every icon anew, to between half and all of its length, and lists them.
  const DrawList& next_frame();

 private:
  struct Icon {
    Path path;
    Stroke stroke;
    DrawStyle style;
  };

  std::vector<Icon> icons_;
  DrawList list_;
};

}  // namespace anima::bench
