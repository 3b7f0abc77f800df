#pragma once

// What the program does about signals.

namespace anima::cli {

/// From here on, Ctrl-C and its like remove the temporary files before they end the program, and
/// never cut a commit in two. Call it before any other thread starts.
void clean_up_on_interrupt();

}  // namespace anima::cli
