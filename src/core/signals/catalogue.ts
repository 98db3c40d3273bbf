import { credential, nonce } from './credentials';
import type { Field } from './evidence/field';
import { Look } from './evidence/looks';
import { Role } from './evidence/names';
import type { Recording } from './evidence/recording';
import { isKeptAsData } from './evidence/written-data';
import {
  bookkeeping,
  cacheAge,
  duration,
  entryId,
  etag,
  randomHeader,
  rateLimit,
  server,
  timing,
} from './exchange-signals';
import type { Finding } from './finding';
import { createdAttribute, createdId, requestId, timedId } from './id-signals';
import { answerId, answerSignature, answerTime } from './model-answers';
import { parsedCookie } from './text-signals';
import { credentialExpiry, freshTime, recordingTime } from './time-signals';

/** One sign that a whole value will move. */
interface Detector {
  /** The names that it looks at, as `Role` bits. */
  readonly names: number;
  /** Whether it also looks at every other value, once the file has a clock. */
  readonly anyName?: boolean;
  readonly detect: (field: Field, recording: Recording) => Finding | undefined;
}

/** The first to find something has the say. */
const DETECTORS: readonly Detector[] = [
  { names: Role.Clock | Role.Stamp, detect: recordingTime },
  { names: Role.RateLimit, detect: rateLimit },
  { names: Role.RequestId, detect: requestId },
  { names: Role.Nonce, detect: nonce },
  { names: Role.Credential, detect: credential },
  { names: Role.Duration | Role.LooseDuration, detect: duration },
  { names: Role.Age, detect: cacheAge },
  { names: Role.Cookie, detect: parsedCookie },
  { names: Role.Etag, detect: etag },
  { names: Role.Server, detect: server },
  { names: Role.Bookkeeping, detect: bookkeeping },
  { names: Role.OwnId, detect: entryId },
  { names: Role.OwnId | Role.NamedId, detect: answerId },
  { names: Role.OwnId | Role.NamedId, detect: createdId },
  { names: 0, anyName: true, detect: freshTime },
  { names: Role.Expiry, detect: credentialExpiry },
  { names: Role.Created, detect: answerTime },
  { names: Role.Model, detect: answerSignature },
  { names: Role.Attribute, detect: createdAttribute },
  { names: Role.Header, detect: randomHeader },
  { names: 0, anyName: true, detect: timedId },
];

/** The names that some detector looks at, as `Role` bits. */
export const DETECTED_NAMES = DETECTORS.reduce((all, { names }) => all | names, 0);

const detectorsByNames = new Map<number, readonly Detector[]>();

/** Why a whole value will move at the next recording, if anything says so. */
export function detect(field: Field, recording: Recording): Finding | undefined {
  if (field.finding === null) field.finding = firstFinding(field, recording);
  return field.finding;
}

function firstFinding(field: Field, recording: Recording): Finding | undefined {
  const mayTellTime = recording.clock.isKnown && (field.looks & Look.Time || field.step === 'second');
  for (const detector of detectorsFor(field.name.roles & DETECTED_NAMES)) {
    const finding = mayTellTime || !detector.anyName ? detector.detect(field, recording) : undefined;
    if (finding) return recording.isResponse || !isKeptAsData(field) ? finding : undefined;
  }
  return timing(field);
}

function detectorsFor(roles: number): readonly Detector[] {
  let detectors = detectorsByNames.get(roles);
  if (!detectors)
    detectorsByNames.set(roles, (detectors = DETECTORS.filter(({ names, anyName }) => anyName ?? names & roles)));
  return detectors;
}
