import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { formOf } from '../../support/core';
import { itWith } from '../../support/programs';

// Texts are made of few pieces, so that many open to one value. Another parser must then read those alike.
const oneOf = fc.constantFrom;
const joined = (piece, separator = '', maxLength = 4) =>
  fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(separator));
const inRow = (...pieces) => fc.tuple(...pieces).map((texts) => texts.join(''));
const json = oneOf('{"a":1}', '{ "a": 1 }', '{"a":"1"}', '[1]', '{"a":1,"b":2}', '{"b":2,"a":1}', '"{\\"a\\":1}"');
const base64 = (text, encoding: BufferEncoding = 'base64') => Buffer.from(text).toString(encoding);

async function assertLossless(as: string | undefined, texts, readAll: (texts: string[]) => unknown[]) {
  const rules = { decode: [as ? { at: '$[0]', as } : '$[0]'] };
  const samples = [...new Set<string>(fc.sample(texts, { seed: 15, numRuns: 2500 }))];
  const readings = await Promise.all(readAll(samples));
  const firstByForm = new Map<string, number>();
  samples.forEach((text, index) => {
    const form = formOf([text], rules);
    const first = firstByForm.get(form) ?? index;
    firstByForm.set(form, first);
    assert.deepEqual(readings[index], readings[first], JSON.stringify([text, samples[first]]));
  });
  assert.ok(firstByForm.size < samples.length, 'no two texts opened to one value, so nothing was tested');
}

const each = (read) => (texts: string[]) =>
  texts.map((text) => {
    try {
      return read(text);
    } catch {
      return text;
    }
  });

const PYTHON = ['python3', '-c', 'import xml.etree.ElementTree'];
const inPython = (script: string) => (texts: string[]) => {
  const program = `import json, sys\n${script}\nprint(json.dumps([read(text) for text in json.load(sys.stdin)]))`;
  return JSON.parse(execFileSync('python3', ['-c', program], { input: JSON.stringify(texts), encoding: 'utf8' }));
};

/** Each name's values, and the records of `i[][…]` as Rack builds them: a name that is there already starts the next. */
function readFields(fields: URLSearchParams) {
  const records: Record<string, string>[] = [];
  for (const [name, value] of fields) {
    if (!name.startsWith('i[][')) continue;
    if (name in (records.at(-1) ?? { [name]: '' })) records.push({});
    records.at(-1)![name] = value;
  }
  return { records, values: Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)])) };
}

/** JSON, with how often it was written into a string. */
function readJson(text: string) {
  const value = JSON.parse(text);
  return typeof value === 'string' ? { inString: each(readJson)([value]) } : value;
}

const readData = (data: string) => (/^\s*ey/.test(data) ? { inBase64: readJson(atob(data)) } : readJson(data));

/** The events that the HTML standard has a browser dispatch, with JSON parsed as a client would. */
function readEvents(text: string) {
  const events: unknown[] = [];
  let [type, id, data] = ['', '', [] as string[]];
  for (const line of text.split(/\r\n|\r|\n/).slice(0, -1)) {
    const [, name, value = ''] = /^([^:]*)(?:: ?(.*))?$/.exec(line)!;
    if (name === 'data') data.push(value);
    else if (name === 'event') type = value;
    else if (name === 'id') id = value;
    else if (line === '') {
      if (data.length > 0) events.push([type, id, each(readData)([data.join('\n')])]);
      [type, data] = ['', []];
    }
  }
  return events;
}

describe('two texts that another parser reads differently never open to one value', () => {
  const fields = joined(
    inRow(oneOf('a', 'i[][x]', 'i%5B%5D[x]', 'i[][y]', '%23order'), oneOf('=1', '=+', '=%20', '=%2B')),
    '&',
  );

  it('in JSON', () =>
    assertLossless(
      undefined,
      fc.oneof(
        json,
        json.map((text) => JSON.stringify(text)),
      ),
      each(readJson),
    ));

  it('in a form', () =>
    assertLossless(
      undefined,
      fields,
      each((text) => readFields(new URLSearchParams(text))),
    ));

  it('in a URL', () =>
    assertLossless(
      'url',
      inRow(oneOf('https://a.test/p?', 'https://a.test/p/?'), fields, oneOf('', '', '#x')),
      each((text) => {
        const { pathname, hash, searchParams } = new URL(text);
        return [pathname, hash, readFields(searchParams)];
      }),
    ));

  it('in events', () => {
    const data = fc.oneof(json, oneOf('', 'hello', ' hello', base64('hello'), base64('{"a":1}'), '"hello"'));
    const line = fc.oneof(
      inRow(oneOf('data:', 'data: '), data),
      oneOf('event: a', 'event: b', 'id: 1', ': hi', 'data'),
    );
    return assertLossless(undefined, joined(inRow(line, oneOf('\n', '\r\n', '\n\n', '\r\r')), '', 3), each(readEvents));
  });

  it('in JSON Lines', () =>
    assertLossless(
      'ndjson',
      joined(inRow(json, oneOf('\n', '\r\n', '\n\n', '')), '', 3),
      each((text) =>
        text
          .split(/[\r\n]+/)
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
      ),
    ));

  it('in JSONP', () =>
    assertLossless(
      'jsonp',
      inRow(oneOf('', '/**/'), oneOf('f(', 'g(', 'f( '), json, oneOf(')', ');', ',1)')),
      each((text) => {
        const calls: unknown[] = [];
        const callback =
          (name) =>
          (...given) =>
            calls.push([name, JSON.parse(JSON.stringify(given))]);
        runInNewContext(text, { f: callback('f'), g: callback('g') });
        return calls;
      }),
    ));

  it('in a JWT', () => {
    const part = json.map((text) => base64(text, 'base64url'));
    return assertLossless(
      'jwt',
      inRow(oneOf('', 'Bearer '), part, oneOf('.'), part, oneOf('.', '.a', '.b')),
      each((text) => {
        const [signature, claims, header, scheme] = text.split(/[ .]/).reverse();
        return [
          scheme,
          signature,
          ...[header, claims].map((one) => JSON.parse(Buffer.from(one, 'base64url').toString())),
        ];
      }),
    );
  });

  it('in a multipart body', () => {
    const part = inRow(
      oneOf('Content-Disposition: ', 'content-disposition:'),
      oneOf('form-data; name="a"', 'form-data; name="b"'),
      oneOf('\r\n\r\n'),
      oneOf('', 'x', 'x ', 'x\r\n', '\r\nx'),
    );
    const body = fc
      .tuple(oneOf('--one', '--two'), fc.array(part, { minLength: 1, maxLength: 2 }))
      .map(([edge, parts]) => `${parts.map((one) => `${edge}\r\n${one}\r\n`).join('')}${edge}--\r\n`);
    return assertLossless(
      'multipart',
      body,
      each(async (text) => {
        const headers = { 'content-type': `multipart/form-data; boundary=${text.slice(2, 5)}` };
        return [...(await new Response(text.replace(/:(?=form)/g, ': '), { headers }).formData())];
      }),
    );
  });

  itWith(PYTHON, "in a header's list", () =>
    assertLossless(
      'list',
      joined(oneOf('a', 'A', ' ', ',', ', ', '"a,b"', '"a, b"', ';q=1'), '', 5),
      inPython(
        'from urllib.request import parse_http_list\nread = lambda text: [x for x in parse_http_list(text) if x]',
      ),
    ),
  );

  itWith(PYTHON, 'in XML, but for its indentation', () => {
    const piece = oneOf(
      '<a/>',
      '<a></a>',
      '<b/>',
      '<a k="1"/>',
      '<a> </a>',
      ' ',
      '\n',
      'x',
      '<![CDATA[x]]>',
      '<!--c-->',
    );
    const content = joined(
      fc.oneof(
        { arbitrary: piece, weight: 6 },
        joined(piece, '', 3).map((inner) => `<b>${inner}</b>`),
      ),
    );
    return assertLossless(
      'xml',
      content.map((inner) => `<r>${inner}</r>`),
      inPython(`import xml.etree.ElementTree as tree
def plain(element, prose):
    texts = [text or '' for text in [element.text, *(child.tail for child in element)]]
    prose = prose or len(element) == 0 or any(text.strip() for text in texts)
    kept = ['' if not prose and '\\n' in text else text for text in texts]
    return [element.tag, element.attrib, kept, [plain(child, prose) for child in element]]
read = lambda text: plain(tree.fromstring(text), False)`),
    );
  });
});
