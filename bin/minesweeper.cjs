#!/usr/bin/env node
require('../dist/minesweeper.cjs');
