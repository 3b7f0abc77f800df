// A game's own paths: building, measuring and morphing them.

#include <optional>

#include "c/objects.hpp"
#include "c/structs.hpp"

using namespace anima;
using namespace anima::c;

namespace {

/// Calls `body(path)` if the numbers are finite.
template <class Body>
anima_bool change_path(Context* cx, anima_path path, std::initializer_list<double> numbers,
                       Body body) {
  return with<PathObject>(cx, path.id, [&](PathObject& object) {
    if (!cx->finite(numbers)) return false;
    body(object.path);
    return true;
  });
}

anima_path add_path(Context* cx, Path path) {
  auto object = std::make_shared<PathObject>();
  object->path = std::move(path);
  return {cx->add(Kind::path, std::move(object))};
}

/// The engine takes paths in a row, so they are moved into one for as long as this lives.
class PathRow {
 public:
  explicit PathRow(Context* cx) : cx_(cx), row_(cx->paths) {}
  PathRow(const PathRow&) = delete;
  PathRow& operator=(const PathRow&) = delete;

  ~PathRow() {
    for (std::size_t i = 0; i < row_.size(); ++i) find(i)->path = std::move(row_[i]);
    for (std::size_t i = 0; i < row_.size(); ++i) find(i)->in_row = false;
    row_.clear();
  }

  bool take(const anima_path* ids, std::int32_t count, const char* name) {
    if (!cx_->given(ids, count, name)) return false;
    ids_ = ids;
    for (std::int32_t i = 0; i < count; ++i) {
      PathObject* object = find(i);
      if (object == nullptr) return false;
      if (object->in_row) return cx_->fail({"a path is among `", name, "` twice"});
      row_.push_back(std::move(object->path));
      object->in_row = true;
    }
    return true;
  }

  [[nodiscard]] std::span<Path> paths() const { return row_; }

 private:
  [[nodiscard]] PathObject* find(std::size_t index) const {
    return cx_->find<PathObject>(ids_[index].id);
  }

  Context* cx_;
  std::vector<Path>& row_;
  const anima_path* ids_ = nullptr;
};

}  // namespace

anima_path anima_path_create(anima_context* cx) {
  return guarded<anima_path>(cx, [&] { return add_path(cx, {}); });
}

anima_path anima_path_parse(anima_context* cx, const char* data) {
  return guarded<anima_path>(cx, [&]() -> anima_path {
    if (!cx->given(data, "data")) return {};
    Result<Path> path = Path::parse(data);
    if (!path) return cx->fail({path.error().message()});
    return add_path(cx, *std::move(path));
  });
}

anima_bool anima_path_destroy(anima_context* cx, anima_path path) {
  return destroy<PathObject>(cx, path.id);
}

anima_bool anima_path_clear(anima_context* cx, anima_path path) {
  return change_path(cx, path, {}, [](Path& p) { p.clear(); });
}

anima_bool anima_path_move_to(anima_context* cx, anima_path path, float x, float y) {
  return change_path(cx, path, {x, y}, [&](Path& p) { p.move_to({x, y}); });
}

anima_bool anima_path_line_to(anima_context* cx, anima_path path, float x, float y) {
  return change_path(cx, path, {x, y}, [&](Path& p) { p.line_to({x, y}); });
}

anima_bool anima_path_quad_to(anima_context* cx, anima_path path, float x1, float y1, float x,
                              float y) {
  return change_path(cx, path, {x1, y1, x, y}, [&](Path& p) { p.quad_to({x1, y1}, {x, y}); });
}

anima_bool anima_path_cubic_to(anima_context* cx, anima_path path, float x1, float y1, float x2,
                               float y2, float x, float y) {
  return change_path(cx, path, {x1, y1, x2, y2, x, y},
                     [&](Path& p) { p.cubic_to({x1, y1}, {x2, y2}, {x, y}); });
}

anima_bool anima_path_close(anima_context* cx, anima_path path) {
  return change_path(cx, path, {}, [](Path& p) { p.close(); });
}

anima_bool anima_path_add_circle(anima_context* cx, anima_path path, float x, float y,
                                 float radius) {
  return change_path(cx, path, {x, y, radius}, [&](Path& p) { p.add_circle({x, y}, radius); });
}

anima_bool anima_path_add_rectangle(anima_context* cx, anima_path path, float left, float top,
                                    float right, float bottom, float corner_radius) {
  return change_path(cx, path, {left, top, right, bottom, corner_radius}, [&](Path& p) {
    p.add_rectangle({{left, top}, {right, bottom}}, corner_radius);
  });
}

anima_bool anima_path_transform(anima_context* cx, anima_path path, const anima_affine* matrix) {
  return with<PathObject>(cx, path.id, [&](PathObject& object) {
    if (!cx->given(matrix, "matrix")) return false;
    const Affine m = affine_of(*matrix);
    if (!cx->finite({m.a, m.b, m.c, m.d, m.e, m.f})) return false;
    object.path.transform(m);
    return true;
  });
}

float anima_path_length(anima_context* cx, anima_path path) {
  return with<PathObject, float>(cx, path.id,
                                 [](const PathObject& object) { return object.path.length(); });
}

anima_bool anima_match_paths(anima_context* cx, const anima_path* paths, int32_t count) {
  return guarded<anima_bool>(cx, [&]() -> bool {
    PathRow row{cx};
    if (!row.take(paths, count, "paths")) return false;
    const Result<void> matched = match_paths(row.paths());
    if (!matched) return cx->fail({matched.error().message()});
    return true;
  });
}

anima_bool anima_path_set_morph(anima_context* cx, anima_path path, anima_path base,
                                const anima_path* forms, const float* weights, int32_t count) {
  return with<PathObject>(cx, path.id, [&](PathObject& object) -> bool {
    const PathObject* from = cx->find<PathObject>(base.id);
    PathRow row{cx};
    if (from == nullptr || !row.take(forms, count, "forms")) return false;
    if (!cx->given(weights, count, "weights")) return false;
    if (from == &object || object.in_row || from->in_row) {
      return cx->fail("the path, its base and its forms must all differ");
    }
    object.path.set_morph(from->path, row.paths(), {weights, static_cast<std::size_t>(count)});
    return true;
  });
}

anima_bool anima_path_stroke_contains(anima_context* cx, anima_path path,
                                      const anima_stroke* stroke, float x, float y) {
  return with<PathObject>(cx, path.id, [&](const PathObject& object) {
    const std::optional<Stroke> line = stroke_of(cx, stroke);
    return line && object.path.stroke_contains(*line, {x, y});
  });
}
