#include "asset/font/face.hpp"

#include <ft2build.h>
#include <hb.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "asset/io/embedded_file.hpp"
#include "shape/outline_access.hpp"
#include "shape/pen.hpp"
#include "shape/text/font_def.hpp"

namespace anima::detail {

/// Tuffy.ttf and Tuffy_Bold.ttf, in that order.
[[nodiscard]] std::span<const EmbeddedFile> builtin_faces();

namespace {

template <auto release>
struct Releaser {
  void operator()(auto* handle) const { release(handle); }
};

template <class Handle, auto release>
using Owned = std::unique_ptr<Handle, Releaser<release>>;

hb_unicode_general_category_t category_of(char32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/// Gathers a FreeType outline, whose y runs up in font units, as cubics.
struct GlyphTracer {
  /// Its start, and then two controls and an end for each side. A straight side has its controls on
  /// its ends.
  using Contour = std::vector<Vec2>;

  [[nodiscard]] Vec2 in_ems(const FT_Vector* point) const {
    return {static_cast<float>(point->x) * em, 0 - static_cast<float>(point->y) * em};
  }

  [[nodiscard]] Vec2 at() const { return contours.back().back(); }

  int add(Vec2 leave, Vec2 arrive, Vec2 end) {
    contours.back().insert(contours.back().end(), {leave, arrive, end});
    return 0;
  }

  static GlyphTracer& of(void* user) { return *static_cast<GlyphTracer*>(user); }

  static int move(const FT_Vector* to, void* user) {
    of(user).contours.push_back({of(user).in_ems(to)});
    return 0;
  }

  static int line(const FT_Vector* to, void* user) {
    GlyphTracer& self = of(user);
    return self.add(self.at(), self.in_ems(to), self.in_ems(to));
  }

  static int quadratic(const FT_Vector* control, const FT_Vector* to, void* user) {
    GlyphTracer& self = of(user);
    const Vec2 pull = self.in_ems(control);
    const auto toward_pull = [&](Vec2 from) { return from + (pull - from) * (2.f / 3); };
    return self.add(toward_pull(self.at()), toward_pull(self.in_ems(to)), self.in_ems(to));
  }

  static int cubic(const FT_Vector* leave, const FT_Vector* arrive, const FT_Vector* to,
                   void* user) {
    GlyphTracer& self = of(user);
    return self.add(self.in_ems(leave), self.in_ems(arrive), self.in_ems(to));
  }

  float em = 1;
  std::vector<Contour> contours{};
};

void draw_contour(const GlyphTracer::Contour& points, Pen& pen) {
  pen.move_to(points.front());
  for (std::size_t end = 3; end < points.size(); end += 3) {
    if (points[end - 2] == points[end - 3] && points[end - 1] == points[end]) {
      pen.line_to(points[end]);
    } else {
      pen.cubic_to(points[end - 2], points[end - 1], points[end]);
    }
  }
}

std::optional<Outline> trace_glyph(FT_Face face, std::uint32_t glyph, float em) {
  if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) return std::nullopt;
  if (face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return std::nullopt;
  FT_Outline* outline = &face->glyph->outline;
  // FreeType finds the point between two controls in whole numbers, so they are doubled first.
  const FT_Outline_Funcs steps{GlyphTracer::move,  GlyphTracer::line, GlyphTracer::quadratic,
                               GlyphTracer::cubic, /*shift=*/1,       /*delta=*/0};
  GlyphTracer tracer{em / 2};
  if (FT_Outline_Decompose(outline, &steps, &tracer) != 0) return std::nullopt;
  // FT_Outline_Reverse can leave a contour that starts on a control, which does not decompose.
  const bool backward = FT_Outline_Get_Orientation(outline) == FT_ORIENTATION_POSTSCRIPT;
  Pen pen;
  for (GlyphTracer::Contour& contour : tracer.contours) {
    if (backward) std::ranges::reverse(contour);
    draw_contour(contour, pen);
  }
  Outline traced = pen.finish(Pen::Sampling::as_needed);
  if (OutlineAccess::data(traced).radius > max_font_ems) return std::nullopt;
  return traced;
}

}  // namespace

struct Face::Libraries {
  /// `owner` keeps `bytes` alive, unless they are part of the program.
  static Result<std::shared_ptr<const Face>> open(std::string_view bytes,
                                                  std::shared_ptr<const std::string> owner);

  std::shared_ptr<const std::string> bytes;
  Owned<FT_LibraryRec_, FT_Done_FreeType> freetype;
  Owned<FT_FaceRec_, FT_Done_Face> face;
  Owned<hb_font_t, hb_font_destroy> font;
  /// A font unit, in ems.
  float em = 1;
  /// Guards `face`, whose glyph slot FreeType overwrites, and `outlines`.
  std::mutex mutex;
  std::unordered_map<std::uint32_t, std::optional<Outline>> outlines;
};

Result<std::shared_ptr<const Face>> Face::Libraries::open(
    std::string_view bytes, std::shared_ptr<const std::string> owner) {
  auto made = std::make_unique<Libraries>();
  made->bytes = std::move(owner);
  const Owned<hb_blob_t, hb_blob_destroy> blob{
      hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_READONLY,
                     nullptr, nullptr)};
  // FreeType would also open formats that HarfBuzz cannot shape with.
  if (hb_face_count(blob.get()) == 0) {
    return Error{bytes.starts_with("wOF") ? "is a web font; convert it to TTF or OTF"
                                          : "is not a TrueType or OpenType font"};
  }
  const Owned<hb_face_t, hb_face_destroy> tables{hb_face_create(blob.get(), 0)};
  made->font.reset(hb_font_create(tables.get()));
  hb_font_make_immutable(made->font.get());

  FT_Library freetype = nullptr;
  if (FT_Init_FreeType(&freetype) != 0) return Error{"cannot be read: FreeType did not start"};
  made->freetype.reset(freetype);
  FT_Face face = nullptr;
  const auto* data = reinterpret_cast<const FT_Byte*>(bytes.data());
  if (FT_New_Memory_Face(freetype, data, static_cast<FT_Long>(bytes.size()), 0, &face) != 0) {
    return Error{"is damaged or cut short"};
  }
  made->face.reset(face);
  if (!FT_IS_SCALABLE(face)) return Error{"has no outlines: it is of bitmaps, or cut short"};
  if (face->units_per_EM != hb_face_get_upem(tables.get())) return Error{"is damaged"};
  made->em = 1 / static_cast<float>(face->units_per_EM);
  return std::make_shared<const Face>(std::move(made));
}

Face::Face(std::unique_ptr<Libraries> libraries) : libraries_(std::move(libraries)) {}
Face::~Face() = default;

Result<std::shared_ptr<const Face>> Face::open(const SideFile& file) {
  static std::mutex mutex;
  static std::map<std::uint64_t, std::weak_ptr<const Face>> by_hash;
  const std::scoped_lock lock{mutex};
  std::erase_if(by_hash, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Face>& known = by_hash[file.hash];
  if (std::shared_ptr<const Face> face = known.lock()) return face;
  Result<std::shared_ptr<const Face>> face = Libraries::open(*file.bytes, file.bytes);
  if (face) known = *face;
  return face;
}

std::shared_ptr<const Face> Face::builtin(std::string_view name) {
  const auto embedded = [](std::size_t index) {
    return Libraries::open(builtin_faces()[index].bytes, nullptr).value_or(nullptr);
  };
  static const std::array faces{embedded(0), embedded(1)};
  return name == "tuffy" ? faces[0] : name == "tuffy_bold" ? faces[1] : nullptr;
}

float Face::ascent() const {
  return static_cast<float>(libraries_->face->ascender) * libraries_->em;
}

float Face::descent() const {
  return static_cast<float>(-libraries_->face->descender) * libraries_->em;
}

std::uint32_t Face::glyph_of(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(libraries_->font.get(), character, &glyph) != 0 ? glyph : 0;
}

float Face::advance(std::uint32_t glyph) const {
  return static_cast<float>(hb_font_get_glyph_h_advance(libraries_->font.get(), glyph)) *
         libraries_->em;
}

const Outline* Face::outline(std::uint32_t glyph) const {
  const std::scoped_lock lock{libraries_->mutex};
  const auto [known, added] = libraries_->outlines.try_emplace(glyph);
  if (added) known->second = trace_glyph(libraries_->face.get(), glyph, libraries_->em);
  return known->second ? &*known->second : nullptr;
}

void Face::shape(std::string_view text, const TextRun& run, Ligatures ligatures,
                 std::vector<ShapedGlyph>& glyphs) const {
  const auto off = [](const char* tag) {
    return hb_feature_t{hb_tag_from_string(tag, 4), 0, HB_FEATURE_GLOBAL_START,
                        HB_FEATURE_GLOBAL_END};
  };
  // The first three are a matter of taste.
  const std::array features{off("liga"), off("clig"), off("calt"), off("rlig"), off("ccmp")};
  const unsigned turned_off = ligatures == Ligatures::usual      ? 0
                              : ligatures == Ligatures::required ? 3
                                                                 : features.size();

  const Owned<hb_buffer_t, hb_buffer_destroy> owned{hb_buffer_create()};
  hb_buffer_t* const buffer = owned.get();
  hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()),
                     static_cast<unsigned>(run.begin), static_cast<int>(run.end - run.begin));
  // No language is set, since HarfBuzz would guess it from the locale.
  hb_buffer_set_script(buffer, hb_script_from_iso15924_tag(run.script.tag));
  hb_buffer_set_direction(buffer, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(libraries_->font.get(), buffer, features.data(), turned_off);

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  const auto in_ems = [&](hb_position_t units) {
    return static_cast<float>(units) * libraries_->em;
  };
  for (unsigned i = 0; i < count; ++i) {
    glyphs.push_back({infos[i].codepoint,
                      infos[i].cluster,
                      in_ems(places[i].x_advance),
                      {in_ems(places[i].x_offset), 0 - in_ems(places[i].y_offset)}});
  }
}

std::optional<Script> Script::of(char32_t character) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) {
    return std::nullopt;
  }
  return Script{hb_script_to_iso15924_tag(script)};
}

bool Script::runs_right_to_left() const {
  return hb_script_get_horizontal_direction(hb_script_from_iso15924_tag(tag)) == HB_DIRECTION_RTL;
}

bool Script::kerns() const {
  const hb_script_t script = hb_script_from_iso15924_tag(tag);
  return script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL;
}

bool is_numeral(char32_t character) {
  return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
}

bool is_mark(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

std::optional<char32_t> composed(char32_t base, char32_t mark) {
  hb_codepoint_t both = 0;
  if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, mark, &both) == 0) return {};
  return both;
}

}  // namespace anima::detail
