// ESLint's recommended rules for the pages' scripts. Paths start at the top of the checkout.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error" } },
  {
    // These files are joined into one script, so only tsc can tell which names exist.
    files: ["projections/exports/html/scripts/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-useless-assignment": "off",
    },
  },
];
