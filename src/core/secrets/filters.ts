import { type JsonDocument, rootOf } from '../json/document';
import { scalarText } from '../json/value';
import { layoutOf, valueAt } from '../recorders/exchange';
import type { ExchangePart } from '../recorders/table';
import type { Field } from '../recording/field';
import { Role } from '../recording/names';
import { isInQuery } from '../recording/surroundings';
import { isDataKey } from '../text/path-shapes';

/** For one recorder, what keeps a credential out of its files. `NAME` stands for the header, parameter or member. */
interface Filters extends Partial<Record<'requestHeaders' | 'responseHeaders' | 'url' | 'requestBody', string>> {
  readonly anywhere: string;
  /** Whether it compares a request's headers, unless it is told not to. */
  readonly matchesHeaders?: true;
}

/** By the recorder's name. */
const FILTERS: Readonly<Record<string, Filters | undefined>> = {
  vcrpy: {
    requestHeaders: "filter_headers=['NAME']",
    url: "filter_query_parameters=['NAME']",
    requestBody: "filter_post_data_parameters=['NAME']",
    anywhere: 'before_record_response=a_function_that_replaces_it',
  },
  VCR: { anywhere: "config.filter_sensitive_data('<SECRET>') { ENV['SECRET'] }" },
  nock: {
    requestHeaders: 'nock.back(name, { recorder: { enable_reqheaders_recording: false } })',
    anywhere: 'nock.back(name, { afterRecord: (calls) => calls.map(withoutSecret) })',
    matchesHeaders: true,
  },
  Polly: {
    anywhere: "polly.server.any().on('beforePersist', (_, entry) => removeSecret(entry))",
    matchesHeaders: true,
  },
  'go-vcr': { anywhere: 'recorder.WithHook(removeSecret, recorder.BeforeSaveHook)', matchesHeaders: true },
  WireMock: {
    requestHeaders: 'leave NAME out of "captureHeaders"',
    anywhere: 'recordSpec().transformers("a-transformer-that-replaces-it")',
    matchesHeaders: true,
  },
  httpreplay: {
    requestHeaders: 'recorder.ClearHeaders("NAME")',
    responseHeaders: 'recorder.ClearHeaders("NAME")',
    url: 'recorder.ClearQueryParams("NAME")',
    anywhere: 'recorder.ScrubBody(pattern)',
    matchesHeaders: true,
  },
  'Azure test proxy': {
    requestHeaders: 'a HeaderRegexSanitizer for NAME',
    responseHeaders: 'a HeaderRegexSanitizer for NAME',
    anywhere: 'a GeneralRegexSanitizer',
    matchesHeaders: true,
  },
  Saloon: { responseHeaders: 'defineSensitiveHeaders()', anywhere: 'defineSensitiveJsonParameters()' },
};

/** How a file's recorder is told to filter a field, if we know: `in vcrpy: filter_headers=['authorization']`. */
export function filterFor(field: Field, document: JsonDocument): string | undefined {
  const recorder = recorderNameOf(document);
  const filters = FILTERS[recorder];
  if (!filters) return undefined;
  const { part } = field.column;
  const { path } = field;
  // A name that could end its quotes would make the line do something else.
  const name = (field.is(Role.Header) ? headerNameOf(field) : path.findLast((step) => typeof step === 'string')) ?? '';
  const isOwnName = part === 'url' ? isInQuery(field) : field.column.node === undefined;
  const isNamed = isOwnName && /^[\w.-]+$/.test(name) && !isDataKey(name);
  const own = isNamed ? filters[part as keyof Filters] : undefined;
  const line = typeof own === 'string' ? own.replace('NAME', name) : filters.anywhere;
  const isSent = part === 'url' || part?.startsWith('request');
  return `in ${recorder}: ${isSent ? line.replace('before_record_response', 'before_record_request') : line}`;
}

/** Whether a recorder may compare a part of a request with what a test sends, so that a placeholder there breaks replay. */
export function isMatchedOn(part: ExchangePart | undefined, document: JsonDocument): boolean {
  if (part === 'requestHeaders') return FILTERS[recorderNameOf(document)]?.matchesHeaders === true;
  return part === 'url' || part === 'requestBody';
}

/** The header that a field is, or is in. */
export function headerNameOf(field: Field | undefined): string | undefined {
  return !field || field.parent?.value.format === 'headers' ? field?.column.key : headerNameOf(field.parent);
}

/** Polly writes HAR, as browsers do. */
function recorderNameOf(document: JsonDocument): string {
  const creator = scalarText(valueAt(rootOf(document), ['log', 'creator', 'name']));
  return creator.startsWith('Polly') ? 'Polly' : (layoutOf(document)?.recorder.name ?? '');
}
