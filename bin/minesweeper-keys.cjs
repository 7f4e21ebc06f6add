#!/usr/bin/env node
const { existsSync } = require('node:fs');

const bundle = `${__dirname}/../dist/keys.cjs`;
if (existsSync(bundle)) {
  require(bundle);
} else {
  process.stderr.write(
    'minesweeper-keys: It is not built yet. Run "npm ci" in the folder that holds it.\n',
  );
  process.exitCode = 5;
}
