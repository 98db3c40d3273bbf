/** What a place in a recorded exchange holds. */
export type ExchangePart =
  | 'method'
  | 'url'
  | 'requestHeaders'
  | 'requestBody'
  | 'status'
  | 'statusText'
  | 'mediaType'
  | 'responseHeaders'
  | 'responseBody'
  /** When the exchange was recorded. */
  | 'clock'
  /** A length that follows from what else is recorded. */
  | 'size'
  /** What the recorder notes for itself, and anew at each run. */
  | 'bookkeeping'
  /** A name that the recorder makes of the request. */
  | 'label'
  /** A copy of what the URL, a header or the body already says. */
  | 'copy';

/** The parts that an HTTP message is made of, in its order. */
export const MESSAGE_PARTS = [
  'method',
  'url',
  'requestHeaders',
  'requestBody',
  'status',
  'responseHeaders',
  'responseBody',
] as const;

/** The parts that say what a request asks for. */
export const ASKING_PARTS: readonly ExchangePart[] = ['method', 'url', 'requestBody'];

/** The names, in lower case, by which the two sides of an exchange are known where the table does not name them. */
export const SIDE_NAMES = {
  request: ['request', 'httprequest', 'req', 'requesturi', 'uri'],
  response: ['response', 'httpresponse', 'res', 'responsebody'],
  /** Of anything that holds what a test sent. */
  sent: /^(?:http)?req(?:uest)?(?:body|uri)?$/,
};

/** The members of a response that say how it travelled or is replayed, in lower case and with no separators. */
export const TRANSPORT_MEMBER = new RegExp(
  '^(?:(?:http)?version(?:string)?|proto(?:col|major|minor)?|(?:transfer|content|body)?encoding|charset|opcode|' +
    '(?:un|de)?compressed|(?:is)?(?:base64|binary)(?:encoded)?|trailers?|cookies?|(?:effective)?ur[li]|reason(?:phrase)?|' +
    'redirected|comment|adaptermetadata|(?:autocalculate)?contentlength|elapsed|duration|responsetime|timings?|' +
    '\\w*delay\\w*|transformer\\w*|fromconfiguredstub|postman\\w*|matchingrules|generators)$',
);

/** How one recorder writes its files. A path is names joined by dots, and a space parts one path from the next. */
export interface Recorder {
  readonly name: string;
  /** The path of the list of exchanges, empty for a file that is that list. Absent where a file is one exchange. */
  readonly list?: string;
  /** Paths that each exchange has, and that tell this recorder from those after it. */
  readonly knownBy: string;
  /** The paths of each part, from an exchange. Those of a `url` are joined where a file has several. */
  readonly parts: Readonly<Partial<Record<ExchangePart, string>>>;
  /** Paths that name a file with a body in it, and that file's folder from the fixture's. */
  readonly sideFiles?: { readonly at: string; readonly in: string };
  /** The path of a socket's messages, each of which has a `type`, a `time` and its `data`. */
  readonly messages?: string;
  /** Whether its files get new names at each recording. */
  readonly generatesNames?: boolean;
  /** Whether this is only a common layout, so that what it does not name may be data. */
  readonly isGuess?: boolean;
}

/** Where WireMock keeps its stubs. Other tools use the name too. */
export const MAPPINGS_FOLDER = 'mappings';

const NESTED = {
  method: 'request.method',
  requestHeaders: 'request.headers',
  responseHeaders: 'response.headers',
  requestBody: 'request.body',
  responseBody: 'response.body',
};

const VCR = {
  ...NESTED,
  url: 'request.uri',
  requestBody: 'request.body request.body.string request.body.base64_string request.parsed_body',
  responseBody: 'response.body response.body.string response.body.base64_string response.content response.parsed_body',
  status: 'response.status.code response.status.status_code response.status_code response.status',
  statusText: 'response.status.message response.status.reason response.status.explanation',
  clock: 'recorded_at',
};

const WIREMOCK = {
  parts: {
    ...NESTED,
    url: 'request.url request.urlPath request.urlPattern request.urlPathPattern',
    requestBody: 'request.bodyPatterns',
    responseBody: 'response.body response.jsonBody response.base64Body response.bodyFileName',
    status: 'response.status',
    statusText: 'response.statusMessage',
    bookkeeping: 'id uuid insertionIndex',
    label: 'name',
  },
  sideFiles: { at: 'response.bodyFileName', in: '../__files' },
};

const ANY_NESTED = {
  name: 'a request and its response',
  knownBy: 'request response.status',
  isGuess: true,
  parts: {
    ...NESTED,
    url: 'request.url request.path',
    responseBody: 'response.body response.bodyJson response.data',
    status: 'response.status response.status.code',
    statusText: 'response.statusText response.status.message response.ok',
    bookkeeping: 'response.curl_info',
  },
};

const ENVELOPE = {
  status: 'status statusCode',
  statusText: 'statusText',
  method: 'method',
  url: 'url',
  responseHeaders: 'headers',
};

/** The recorders that we know, in the order in which they are tried. No fingerprint reads this table. */
export const RECORDERS: readonly Recorder[] = [
  {
    name: 'HAR',
    list: 'log.entries',
    knownBy: 'request.url response.status',
    parts: {
      ...NESTED,
      url: 'request.url',
      requestBody: 'request.postData request.postData.text request.postData._file',
      responseBody: 'response.content.text response.content._file',
      status: 'response.status',
      statusText: 'response.statusText',
      mediaType: 'response.content.mimeType',
      clock: 'startedDateTime',
      size: 'request.bodySize request.headersSize response.bodySize response.headersSize response.content.size response.content.compression response._transferSize',
      bookkeeping:
        '_id time timings serverIPAddress connection _connectionId pageref _frameref _monotonicTime _serverPort',
      copy: 'request.queryString request.cookies request.postData.params response.cookies response.redirectURL',
    },
    sideFiles: { at: 'response.content._file request.postData._file', in: '.' },
    messages: '_webSocketMessages',
  },
  {
    name: 'nock',
    list: '',
    knownBy: 'scope path',
    parts: {
      method: 'method',
      url: 'scope path',
      requestHeaders: 'reqheaders',
      requestBody: 'body',
      status: 'status',
      responseHeaders: 'rawHeaders headers',
      responseBody: 'response',
    },
  },
  { name: 'VCR', list: 'http_interactions', knownBy: 'request.uri response', parts: VCR },
  { name: 'vcrpy', list: 'interactions', knownBy: 'request.uri response', parts: VCR },
  {
    name: 'go-vcr',
    list: 'interactions',
    knownBy: 'request.url response.code',
    parts: {
      ...NESTED,
      url: 'request.url',
      status: 'response.code',
      statusText: 'response.status',
      size: 'request.content_length response.content_length',
      bookkeeping: 'response.duration',
      copy: 'request.form request.host',
    },
  },
  // From version 4 on, it writes no `uuid`.
  ...['uuid', 'id persistent', 'id insertionIndex'].flatMap((marks) => {
    const stub = { ...WIREMOCK, name: 'WireMock', knownBy: `request.method response.status ${marks}` };
    return [
      { ...stub, generatesNames: true },
      { ...stub, list: 'mappings' },
    ];
  }),
  {
    name: 'httpreplay',
    list: 'Entries',
    knownBy: 'Request.URL Response.StatusCode',
    parts: {
      method: 'Request.Method',
      url: 'Request.URL',
      requestHeaders: 'Request.Header',
      requestBody: 'Request.BodyParts',
      status: 'Response.StatusCode',
      responseHeaders: 'Response.Header',
      responseBody: 'Response.Body',
      bookkeeping: 'ID',
    },
  },
  {
    name: 'Azure test proxy',
    list: 'Entries',
    knownBy: 'RequestUri StatusCode',
    parts: {
      method: 'RequestMethod',
      url: 'RequestUri',
      requestHeaders: 'RequestHeaders',
      requestBody: 'RequestBody',
      status: 'StatusCode',
      responseHeaders: 'ResponseHeaders',
      responseBody: 'ResponseBody',
    },
  },
  // php-vcr, Pact, and what people write themselves.
  { ...ANY_NESTED, list: '' },
  { ...ANY_NESTED, list: 'interactions' },
  {
    ...ANY_NESTED,
    sideFiles: WIREMOCK.sideFiles,
    parts: { ...ANY_NESTED.parts, responseBody: `${ANY_NESTED.parts.responseBody} ${WIREMOCK.parts.responseBody}` },
  },
  { name: 'Saloon', knownBy: 'statusCode headers data', parts: { ...ENVELOPE, responseBody: 'data' } },
  { name: 'a response', isGuess: true, knownBy: 'status headers data', parts: { ...ENVELOPE, responseBody: 'data' } },
  ...['status body', 'statusCode body', 'headers body'].map((knownBy) => {
    return { name: 'a response', isGuess: true, knownBy, parts: { ...ENVELOPE, responseBody: 'body' } };
  }),
];
