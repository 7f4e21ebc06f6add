#!/usr/bin/env node
const bundle = `${__dirname}/../dist/keys.cjs`;
require('./minesweeper.cjs').requireBuild('minesweeper-keys', bundle);
require(bundle);
