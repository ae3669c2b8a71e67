import { percent } from "@/lib/display";
import { type Setting, shareFound } from "../tests/support/findings";

// The simulation of findings in docs/statistics.md.

const RANDOM_DATASETS = 400;
const PLANTED_DATASETS = 100;

const SETTINGS: Setting[] = [
  { size: 30, rate: 0.3, keys: 4 },
  { size: 100, rate: 0.05, keys: 4 },
  { size: 100, rate: 0.3, keys: 20 },
  { size: 400, rate: 0.05, keys: 20 },
  { size: 400, rate: 0.3, keys: 4 },
  { size: 200, rate: 0.3, keys: 8, repeats: 10 },
  { size: 200, rate: 0.3, keys: 8, repeats: 4 },
  { size: 60, rate: 0.3, keys: 8, planted: 0.02 },
  { size: 100, rate: 0.3, keys: 8, planted: 0.02 },
  { size: 200, rate: 0.3, keys: 8, planted: 0.02 },
  { size: 200, rate: 0.3, keys: 8, planted: 0.1 },
  { size: 400, rate: 0.3, keys: 8, planted: 0.1 },
  { size: 400, rate: 0.3, keys: 8, planted: 0.1, repeats: 4 },
];

for (const setting of SETTINGS) {
  const datasets = setting.planted === undefined ? RANDOM_DATASETS : PLANTED_DATASETS;
  console.log(JSON.stringify(setting), percent(shareFound(setting, datasets), 1));
}
