import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2020, sourceType: "script", globals: globals.browser },
    settings: { browsers: ["ios_saf >= 14.5"] },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-eval": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Names must stay text." },
        ...["clipboard", "serviceWorker", "share", "wakeLock"].map((property) => ({
          object: "navigator",
          property,
          message: "A page on plain HTTP has none.",
        })),
      ],
    },
  },
];
