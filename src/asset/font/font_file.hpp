#pragma once

// What `[[font]]` and the `text` shape share: finding the face that a key names, and the wording of
// a character in a message.

#include <memory>
#include <string>
#include <string_view>

#include "asset/font/face.hpp"
#include "asset/table/table.hpp"

namespace anima::detail {

inline constexpr std::string_view default_face = "tuffy";

/// Whether `name` is a file's path and not an asset's name.
[[nodiscard]] bool names_font_file(std::string_view name);

/// Opens the file at `path`, which is what `field` says. Null after a fault.
[[nodiscard]] std::shared_ptr<const Face> open_face(const Field& field, std::string_view path);

/// `"é" (U+00E9)`.
[[nodiscard]] std::string spell_character(char32_t character);

}  // namespace anima::detail
