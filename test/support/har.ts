/** A HAR file of JSON answers, each given as a request line, a body and a status. */
export function harOf(...calls: [request: string, body: unknown, status?: number][]) {
  const entries = calls.map(([request, body, status = 200]) => {
    const [method, target] = request.split(' ');
    const url = target.startsWith('/') ? `https://shop.example${target}` : target;
    const headers = [{ name: 'content-type', value: 'application/json' }];
    const content = { mimeType: 'application/json', text: JSON.stringify(body) };
    return {
      startedDateTime: '2026-03-01T10:00:00.000Z',
      request: { method, url, headers: [] },
      response: { status, headers, content },
    };
  });
  return { log: { version: '1.2', entries } };
}
