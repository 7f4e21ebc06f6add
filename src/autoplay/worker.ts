import { workerData } from 'node:worker_threads';
import { playSeries } from './series.ts';

playSeries(workerData.series, workerData.tally);
