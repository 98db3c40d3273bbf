import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noImportCircles } from './scripts/lint/no-import-circles.mjs';
import { oneWayImports } from './scripts/lint/one-way-imports.mjs';

const unusedVariables = ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }];

export default defineConfig(
  globalIgnores(['dist/', '.cache/']),
  {
    extends: [js.configs.recommended, typescript.configs.recommended],
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': unusedVariables,
    },
  },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { project: { rules: { 'one-way-imports': oneWayImports, 'no-import-circles': noImportCircles } } },
    rules: {
      'project/one-way-imports': 'error',
      'project/no-import-circles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
      '@typescript-eslint/no-unused-vars': unusedVariables,
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['src/core/**/*.ts'],
    rules: {
      // Bytes and tape entries come out of typed arrays as plain numbers, and are compared with enums that name them.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
      'no-restricted-globals': ['error', 'process', 'performance', 'fetch', 'Intl'],
      'no-restricted-syntax': [
        'error',
        {
          selector: "[object.name='Date'][property.name='now'], [callee.name='Date'][arguments.length=0]",
          message: 'The core has no clock. Take the time as an argument.',
        },
        {
          selector: 'MemberExpression[property.name=/^(localeCompare|toLocale)/]',
          message: 'The core gives the same result in every locale.',
        },
      ],
    },
  },
  {
    files: ['test/**', 'bench/**', 'examples/**', '**/*.cjs'],
    languageOptions: { globals: globals.mocha },
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-require-imports': 'off',
      'no-restricted-properties': ['error', ...['it', 'describe'].map((object) => ({ object, property: 'only' }))],
    },
  },
);
