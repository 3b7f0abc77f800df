#pragma once

// The table of keys in library/schema as JSON, from which the studio's page builds its controls.

#include "library/schema/key.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// Every table, shape and channel of the format. web/studio/model/format.js has the fields.
[[nodiscard]] Json key_table();

/// Null if the key has none.
[[nodiscard]] Json default_of(const detail::schema::Key& key);

}  // namespace anima::studio
