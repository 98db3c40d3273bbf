// Runs one section in a process of its own, so that none inherits another's heap.
import { benchAdoption } from './adoption';
import { benchSuite } from './suite';
import { benchYaml } from './yaml';
import { benchCheck } from './check';
import { benchContract } from './contract';
import { benchDiff } from './diffs';
import { benchCold, benchDenyRules, benchLarge, benchWarm } from './fingerprints';
import { benchHuge } from './huge';
import { benchPretty } from './pretty';
import { benchScaling } from './scaling';

const SECTIONS = {
  warm: benchWarm,
  cold: benchCold,
  deny: benchDenyRules,
  diff: benchDiff,
  pretty: benchPretty,
  check: benchCheck,
  scaling: benchScaling,
  adoption: benchAdoption,
  contract: benchContract,
  suite: benchSuite,
  yaml: benchYaml,
  large: benchLarge,
  huge: benchHuge,
};

SECTIONS[process.argv[2]]();
