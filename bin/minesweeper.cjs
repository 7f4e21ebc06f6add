#!/usr/bin/env node
// Compiling the build would take half of a call's own time, so the build step keeps the bytecode.
// That suits only the kind of Node that made it: any other compiles as usual.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const dist = `${__dirname}/../dist`;
const bytecode = `${dist}/${process.version}-${process.platform}-${process.arch}.bytecode`;
const filename = `${dist}/minesweeper.js`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext()(
  require,
  dist,
);
