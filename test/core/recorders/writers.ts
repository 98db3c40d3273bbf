// The same calls as each recorder writes them. A call is { method, path, sent, status, headers, body }.
const ORIGIN = 'https://api.example.test';

const text = (body) => (body === undefined ? '' : JSON.stringify(body));
const base64 = (body) => Buffer.from(text(body)).toString('base64');
const lists = (headers) => Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value]]));
const labelled = (label, headers) => Object.entries(headers).map(([name, value]) => ({ [label]: name, value }));

/** A call with all that a test does not care about filled in. */
export function call(given: any = {}) {
  const full = { method: 'GET', path: '/cart', status: 200, body: { total: 5 }, ...given };
  return { ...full, url: ORIGIN + full.path, headers: { 'Content-Type': 'application/json', ...given.headers } };
}

const vcrpy = (keep) => (calls) => ({
  version: 1,
  interactions: calls.map((c) => ({
    request: { method: c.method, uri: c.url, body: text(c.sent) || null, headers: {} },
    response: { headers: lists(c.headers), ...keep(c) },
  })),
});

const vcr = (keep) => (calls) => ({
  recorded_with: 'VCR 6',
  http_interactions: calls.map((c) => ({
    request: {
      method: c.method.toLowerCase(),
      uri: c.url,
      body: { encoding: 'UTF-8', string: text(c.sent) },
      headers: {},
    },
    response: { status: { code: c.status, message: '' }, headers: lists(c.headers), body: keep(c.body) },
  })),
});

const stubs = (marks) => (calls) => ({
  mappings: calls.map((c) => ({
    ...marks,
    request: { method: c.method, url: c.path, bodyPatterns: c.sent && [{ equalToJson: text(c.sent) }] },
    response: { status: c.status, headers: c.headers, body: text(c.body) },
  })),
});

const example = (c) => {
  const request = {
    method: c.method,
    header: [],
    url: { raw: c.url },
    body: c.sent && { mode: 'raw', raw: text(c.sent) },
  };
  const answer = { status: 'Said', code: c.status, header: labelled('key', c.headers), body: text(c.body) };
  return { request, response: [{ originalRequest: request, ...answer }] };
};

/** The layouts that keep a request beside its response, with its body as it was sent. */
export const PLAIN_WRITERS = {
  vcrpy: vcrpy((c) => ({ status: { code: c.status, message: '' }, body: { string: text(c.body) } })),
  'vcrpy with httpx': vcrpy((c) => ({ status_code: c.status, content: text(c.body), http_version: 'HTTP/1.1' })),
  'vcrpy with parsed bodies': vcrpy((c) => ({ status: { code: c.status, message: '' }, parsed_body: c.body ?? null })),
  VCR: vcr((body) => ({ encoding: 'UTF-8', string: text(body) })),
  'VCR in base64': vcr((body) => ({ encoding: 'ASCII-8BIT', base64_string: base64(body) })),
  HAR: (calls) => ({
    log: {
      entries: calls.map((c) => ({
        request: { method: c.method, url: c.url, headers: [], postData: c.sent && { text: text(c.sent) } },
        response: { status: c.status, headers: labelled('name', c.headers), content: { size: 1, text: text(c.body) } },
      })),
    },
  }),
  nock: (calls) =>
    calls.map((c) => ({
      scope: `${ORIGIN}:443`,
      method: c.method,
      path: c.path,
      body: c.sent ?? '',
      status: c.status,
      response: c.body,
      rawHeaders: Object.entries(c.headers).flat(),
    })),
  'go-vcr': (calls) => ({
    interactions: calls.map((c) => ({
      request: { method: c.method, url: c.url, body: text(c.sent) },
      response: { code: c.status, proto: 'HTTP/1.1', headers: lists(c.headers), body: text(c.body) },
    })),
  }),
  'Azure test proxy': (calls) => ({
    Entries: calls.map((c) => ({
      RequestMethod: c.method,
      RequestUri: c.url,
      RequestBody: c.sent ?? null,
      StatusCode: c.status,
      ResponseHeaders: c.headers,
      ResponseBody: c.body,
    })),
  }),
  'php-vcr': (calls) =>
    calls.map((c) => ({
      request: { method: c.method, url: c.url, body: text(c.sent) },
      response: { status: { code: c.status }, headers: c.headers, body: text(c.body) },
    })),
  'a log of calls': (calls) => ({
    session: {
      calls: calls.map((c) => ({
        req: { verb: c.method, uri: c.url, payload: c.sent },
        res: { statusCode: c.status, headers: c.headers, data: c.body },
      })),
    },
  }),
};

/** Those, and the layouts of stubs. */
export const WRITERS = {
  ...PLAIN_WRITERS,
  httpreplay: (calls) => ({
    Entries: calls.map((c) => ({
      Request: { Method: c.method, URL: c.url, BodyParts: c.sent && [base64(c.sent)] },
      Response: { StatusCode: c.status, Header: lists(c.headers), Body: base64(c.body) },
    })),
  }),
  'WireMock 3': stubs({ uuid: 'a' }),
  'WireMock 4': stubs({ id: 'a', persistent: true }),
  Postman: ([first, ...rest]) => ({ item: [example(first), { item: rest.map(example) }] }),
  Mountebank: (calls) => ({
    stubs: calls.map((c) => ({
      predicates: [{ deepEquals: { method: c.method } }, { deepEquals: { path: c.path, body: c.sent } }],
      responses: [{ is: { statusCode: c.status, headers: c.headers, body: text(c.body) } }],
    })),
  }),
};
