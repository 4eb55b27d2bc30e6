import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines-per-function": ["error", { max: 70 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text must never be parsed as markup or code.
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
        { object: "document", property: "write" },
      ],
    },
  },
  { files: ["src/web/worker/*.js"], languageOptions: { globals: globals.worker } },
  { files: ["src/web/node/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/browser/**/*.js"],
    languageOptions: { globals: globals.node },
    rules: { "no-restricted-properties": "off" },
  },
];
