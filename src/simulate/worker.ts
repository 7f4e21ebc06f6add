import { parentPort, workerData } from 'node:worker_threads';
import { playBatch } from './series.ts';

parentPort?.on('message', ([first, count]: [number, number]) =>
  parentPort?.postMessage(playBatch(workerData, first, count)),
);
