/** A recorded exchange with a request id in a flat header list and a timestamp in an escaped body. */
export function exchange(take: number, body: object = {}): object[] {
  const time = new Date(Date.UTC(2025, 2, 4 + take, 10, 15, 30));
  const requestId = `${take}f3c9a7e-52d1-4b8a-9c64-0e7d21b5a8f${take}`;
  return [
    {
      method: 'GET',
      path: '/v1/plants/7',
      status: 200,
      rawHeaders: ['Content-Type', 'application/json', 'Date', time.toUTCString(), 'X-Request-Id', requestId],
      body: JSON.stringify({ name: 'Fern', price: 12, fetchedAt: time.toISOString(), ...body }),
    },
  ];
}

/** The rules that cover all that moves in `exchange`. */
export const EXCHANGE_RULES = {
  headers: ['rawHeaders'],
  decode: ['body'],
  mask: ['date', 'x-request-id', 'fetchedAt'],
};
