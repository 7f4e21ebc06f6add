import { parentPort, workerData } from 'node:worker_threads';
import { playBatch } from './series.ts';

parentPort?.on('message', (games: number[]) =>
  parentPort?.postMessage(playBatch(workerData, games)),
);
