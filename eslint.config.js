import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "out/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["web/studio/**"], languageOptions: { sourceType: "module" } },
  // Tests hand functions to the browser, so they see both sets of globals.
  { ignores: ["web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
