import type { Impact } from '../../rules/rule';

/** The one table that gives each cause of change its impact. The names are part of the JSON report. */
export const CAUSES = {
  'status-changed': 'breaking',
  'media-type-changed': 'breaking',
  'field-removed': 'breaking',
  'type-changed': 'breaking',
  'form-changed': 'breaking',
  'now-null': 'breaking',
  respelt: 'breaking',
  'now-error': 'breaking',
  'body-lost': 'breaking',
  unreadable: 'breaking',
  'field-added': 'added',
  'fixture-added': 'added',
  'value-changed': 'value',
  'optional-field': 'value',
  'other-records': 'value',
  'request-changed': 'value',
  'fixture-removed': 'value',
  'fixture-renamed': 'value',
  'transport-changed': 'transport',
  'recorder-changed': 'transport',
  'likely-noise': 'noise',
} as const satisfies Record<string, Impact>;

/** Why the changes of a group are what they are. */
export type ChangeCause = keyof typeof CAUSES;
