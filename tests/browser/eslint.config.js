import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["examples/**"], languageOptions: { sourceType: "script" } },
  { files: ["tests/**", "**/*.cjs"], languageOptions: { globals: globals.node } },
];
