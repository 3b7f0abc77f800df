#pragma once

// Which features this build has. `ANIMA_WITHOUT` leaves out those of drawing.

namespace anima::detail {

#ifdef ANIMA_WITHOUT_STROKES
inline constexpr bool built_with_strokes = false;
#else
inline constexpr bool built_with_strokes = true;
#endif

#ifdef ANIMA_WITHOUT_MASKS
inline constexpr bool built_with_masks = false;
#else
inline constexpr bool built_with_masks = true;
#endif

#ifdef ANIMA_WITHOUT_MORPHS
inline constexpr bool built_with_morphs = false;
#else
inline constexpr bool built_with_morphs = true;
#endif

#ifdef ANIMA_WITHOUT_TEXT
inline constexpr bool built_with_text = false;
#else
inline constexpr bool built_with_text = true;
#endif

/// Only anima::asset reloads a library, so a build without it leaves out what follows a reload.
#ifdef ANIMA_PACKS_ONLY
inline constexpr bool built_with_reloading = false;
#else
inline constexpr bool built_with_reloading = true;
#endif

/// Strokes and morphs are both made of paths, so shape/path goes with the last of the two.
inline constexpr bool built_with_paths = built_with_strokes || built_with_morphs;

/// All four are drawn through a part's look, so figure/look goes with the last of them.
inline constexpr bool built_with_looks =
    built_with_strokes || built_with_masks || built_with_morphs || built_with_text;

}  // namespace anima::detail
