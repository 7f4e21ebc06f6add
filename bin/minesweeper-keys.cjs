#!/usr/bin/env node
// This stands first, since an old Node would fail further down with a stack that names no cause.
if (Number.parseInt(process.versions.node, 10) < 20) {
  process.stderr.write(
    `minesweeper-keys: It needs Node 20.20 or later, and this is ${process.version}.\n`,
  );
  process.exit(5);
}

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
