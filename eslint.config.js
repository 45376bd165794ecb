import path from "node:path";
import js from "@eslint/js";
import globals from "globals";

// The web client's subjects, from the bottom up. Each imports only itself and those before it.
const SUBJECTS = [
  "storage.js",
  "preferences.js",
  "api",
  "ui",
  "router.js",
  "board",
  "replay",
  "play",
  "analysis",
  "learn",
  "daily",
  "imports",
  "moderation",
  "players",
  "race",
  "screens",
  "main.js",
];
const CLIENT = "apps/minesweeper_app/web/js";

const subjectOf = (file) =>
  path.relative(path.join(import.meta.dirname, CLIENT), file).split(path.sep)[0];

// `no-restricted-imports` sees neither `import()` nor the imports of types in comments.
const subjectOrder = {
  create(context) {
    const own = subjectOf(context.filename);
    if (!SUBJECTS.includes(own)) {
      const message = `Give ${own} a place among the SUBJECTS in eslint.config.js.`;
      return { Program: (node) => context.report({ node, message }) };
    }
    function check(specifier, { loc }) {
      const other = subjectOf(path.resolve(path.dirname(context.filename), specifier));
      if (SUBJECTS.indexOf(other) > SUBJECTS.indexOf(own)) {
        context.report({ loc, message: `${own} may not import ${other}, which is above it.` });
      }
    }
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration[source]"({
        source,
      }) {
        if (typeof source.value === "string") check(source.value, source);
        else context.report({ node: source, message: "Import a plain string." });
      },
      Program() {
        for (const comment of context.sourceCode.getAllComments()) {
          const found = comment.value.matchAll(/(?:@import\b[^"]*|\bimport\()"([^"]+)"/g);
          for (const [, specifier] of found) check(specifier, comment);
        }
      },
    };
  },
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 350],
      "no-console": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Players' names reach the page, so nothing may be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: [`${CLIENT}/**/*.js`],
    plugins: { client: { rules: { "subject-order": subjectOrder } } },
    rules: {
      "client/subject-order": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "TemplateLiteral:not([key.value='aria-label'] > *) > MemberExpression[property.name='name']",
          message: "A right-to-left name would reorder this text: use isolatedName.",
        },
      ],
    },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
