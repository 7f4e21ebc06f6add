// Compiles the command's bundle, and writes the bytecode that bin/minesweeper.cjs starts from.
const { readFileSync, writeFileSync } = require('node:fs');
const { dirname, join } = require('node:path');
const { setFlagsFromString } = require('node:v8');
const { Script } = require('node:vm');

const filename = process.argv[2];
// By default V8 compiles a function only when it is first called.
setFlagsFromString('--no-lazy');
const script = new Script(readFileSync(filename, 'utf8'), { filename });
// V8 rejects bytecode that was written under other flags than the reader's.
setFlagsFromString('--lazy');
const bytecode = script.createCachedData();
const name = `${process.version}-${process.platform}-${process.arch}.bytecode`;
writeFileSync(join(dirname(filename), name), Buffer.concat([bytecode, bytecode]));
