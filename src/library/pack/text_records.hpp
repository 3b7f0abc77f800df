#pragma once

// The records of fonts, and of the parts of a figure whose text a game may set.

#include <cstdint>
#include <functional>

#include "library/pack/pack_records.hpp"
#include "library/pack/record_writer.hpp"

namespace anima::detail::pack {

void read_record(Cursor& in, const Tables& tables, FontDef& font);
/// After the figure's parts.
void read_texts(Cursor& in, const Tables& tables, FigureDef& figure);

/// Puts a definition in the pack if it is not there, and gives its index.
template <class Def>
using IndexOf = std::function<std::uint32_t(const Def*)>;

[[nodiscard]] Record font_record(const FontDef& font, const IndexOf<Outline>& index_of);
void write_texts(Record& out, const TextParts& texts, const IndexOf<FontDef>& index_of);

}  // namespace anima::detail::pack
