import { itProposes } from '../support/recordings';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const part = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64url');

describe('a proposed rule keeps the distance from the clock of', () => {
  itProposes('a lease of a quarter of an hour', {
    edits: ['shorter', 'over'],
    record: (now, edit) =>
      now.calls({ body: { expires_at: now.epoch({ shorter: 5 * MINUTE, over: -15 * MINUTE }[edit!] ?? 15 * MINUTE) } }),
  });
  itProposes('a lease of five minutes', {
    edits: ['at once', 'longer'],
    record: (now, edit) =>
      now.calls({ body: { expiresAt: now.time({ 'at once': 0, longer: 9 * MINUTE }[edit!] ?? 5 * MINUTE) } }),
  });
  itProposes('a month, however many days it has', {
    edits: ['week'],
    record(now, edit) {
      const end = now.at(edit ? 7 * DAY : 0);
      if (!edit) end.setUTCMonth(end.getUTCMonth() + 1);
      const body = { id: `sub_${now.token(14)}`, created: now.epoch(), current_period_end: Math.floor(+end / 1000) };
      return now.calls({ sent: { plan: 'basic' }, body });
    },
  });
  itProposes('a year', {
    edits: ['month'],
    record: (now, edit) => now.calls({ body: { valid_until: now.time((edit ? 30 : 365) * DAY) } }),
  });
  itProposes('a window that a request asks for', {
    edits: ['wider'],
    record: (now, edit) => now.calls({ sent: { from: now.time(edit ? -6 * HOUR : -HOUR), to: now.time() } }),
  });
  itProposes('a web token', {
    edits: ['shorter', 'role'],
    record(now, edit) {
      const exp = now.epoch(edit === 'shorter' ? MINUTE : HOUR);
      const claims = { role: edit === 'role' ? 'admin' : 'reader', iat: now.epoch(), exp };
      return now.calls({ sent: {}, body: { token: `${part({ alg: 'HS256' })}.${part(claims)}.${now.token(40)}` } });
    },
  });
  itProposes('an Expires header', {
    edits: ['sooner'],
    record: (now, edit) => now.calls({ headers: { Expires: now.at(edit ? MINUTE : DAY).toUTCString() } }),
  });
  itProposes('an odd period that two recordings show', {
    from: 'learning',
    edits: ['sooner'],
    record: (now, edit) => now.calls({ body: { ready: now.time((edit ? 9 : 20) * DAY + 3 * HOUR + 437) } }),
  });
  itProposes('a day that earlier recordings count from today', {
    from: 'history',
    edits: ['later'],
    record: (now, edit) => now.calls({ sent: { deliver_on: now.time((edit ? 10 : 3) * DAY).slice(0, 10) } }),
  });
});

describe('a name alone hides nothing in', () => {
  itProposes('an old record, a list or a setting', {
    edits: ['record', 'item', 'setting', 'sent'],
    record: (now, edit) =>
      now.calls(
        { body: { id: 7, title: 'Night run', duration_ms: edit === 'record' ? 91 : 90, elapsed: 12 } },
        { body: { meta: { elapsed_ms: now.number(1, 900) }, laps: [{ latency: edit === 'item' ? 5 : 4 }] } },
        { body: { config: { response_time: edit === 'setting' ? 250 : 200 } } },
        { sent: { processing_time: edit === 'sent' ? 3 : 2 } },
      ),
  });
  itProposes('a log of other requests', {
    edits: ['entry'],
    record: (now, edit) =>
      now.calls({
        headers: { 'X-Request-Id': now.uuid() },
        body: { logs: [{ request_id: edit ? 'req_77c1d0e2aa' : 'req_8f3a2b1c90', at: '2020-02-03T04:05:06Z' }] },
      }),
  });
  itProposes('a file that nobody recorded', {
    isStill: true,
    edits: ['modified', 'stamp'],
    record: (_, edit) => ({
      name: 'Fern',
      lastModified: edit === 'modified' ? '2024-04-04T10:20:31Z' : '2022-07-08T09:10:11Z',
      reading: { timestamp: edit === 'stamp' ? 1_500_000_123 : 1_657_271_411 },
    }),
  });
  itProposes('what the test sent first', {
    edits: ['order'],
    record(now, edit) {
      const id = edit ? 'ord_Hd48RkP1yWs6' : 'ord_9fK2xQ7mZp41';
      return now.calls({ sent: { id }, status: 201, body: { id, created_at: now.time() } });
    },
  });
});

describe('an id or a token keeps its form, and is followed:', () => {
  itProposes('a new id', {
    edits: ['empty', 'word', 'prefix', 'other'],
    record(now, edit) {
      const id =
        { empty: '', word: 'undefined' }[edit!] ?? `${edit === 'prefix' ? 'pl_live' : 'pl_test'}_${now.token(16)}`;
      return now.calls(
        { sent: { name: 'Fern' }, body: { id, created_at: now.time() } },
        { path: `/plants/${edit === 'other' ? `pl_test_${now.token(16)}` : id}`, method: 'DELETE' },
      );
    },
  });
  itProposes('a token', {
    edits: ['null', 'stale'],
    record(now, edit) {
      const token = now.token(32);
      const sent = edit === 'null' ? 'null' : edit ? now.token(32) : token;
      return now.calls(
        { sent: 'grant_type=client_credentials', body: { access_token: token, token_type: 'bearer' } },
        { reqheaders: { authorization: `Bearer ${sent}` } },
      );
    },
  });
  itProposes('a name with random digits', {
    from: 'learning',
    files: 2,
    edits: ['word'],
    record(now, edit) {
      const name = `${edit ? 'shed' : 'bed'}-${now.number(1e5, 1e6)}`;
      return now.calls({ sent: { name }, body: { name } }, { path: `/beds/${name}` });
    },
  });
  itProposes('a cursor in a body', {
    from: 'learning',
    edits: ['lost'],
    record(now, edit) {
      const cursor = now.token(28);
      return now.calls({ body: { next_cursor: cursor } }, { path: `/plants?cursor=${edit ? '' : cursor}` });
    },
  });
});

describe('earlier recordings', () => {
  itProposes('show what moves under no telling name, and what holds still under one', {
    from: 'history',
    edits: ['elapsed', 'price'],
    record: (now, edit) =>
      now.calls({
        body: {
          shard: now.number(100, 9000),
          elapsed_ms: edit === 'elapsed' ? 31 : 30,
          price: edit === 'price' ? 9 : 5,
        },
      }),
  });
  itProposes('pin what held still inside a body that has to be opened', {
    from: 'history',
    edits: ['took'],
    record: (now, edit) => now.calls({ body: JSON.stringify({ took: edit ? 31 : 30, request_id: now.uuid() }) }),
  });
  itProposes('make no noise of a single digit that moved each time', {
    from: 'history',
    edits: ['days'],
    record: (now, edit) => now.calls({ body: { days: edit ? 9 : 1 + Math.min(now.take, 2) } }),
  });
  itProposes('of an old record say nothing against a new one that has none', {
    from: 'history',
    edits: ['name'],
    files: 2,
    record(now, edit, file) {
      if (file === 0)
        return now.calls({ body: { id: 'pl_9fK2xQ7mZp41', name: edit, created_at: '2019-03-04T08:12:45Z' } });
      return now.take < 2 ? [] : now.calls({ body: { id: `pl_${now.token(12)}`, created_at: now.time() } });
    },
  });
  itProposes('settle a doubtful name', {
    from: 'history',
    edits: ['name'],
    record: (now, edit) => now.calls({ body: { hosts: [{ name: edit ? 'b' : 'a', uptime: now.number(1e3, 1e6) }] } }),
  });
  itProposes('make no noise of a price that moved each time', {
    from: 'history',
    edits: ['price'],
    record: (now, edit) => now.calls({ body: { price: edit ? 99 : 5 + Math.min(now.take, 2) } }),
  });
  itProposes('settle a doubtful name that moved in most of several places', {
    from: 'learning',
    files: 3,
    edits: ['name'],
    record: (now, edit) => now.calls({ body: { hosts: [{ name: edit ? 'b' : 'a', uptime: now.number(1e3, 1e6) }] } }),
  });
});

describe('a proposed rule', () => {
  itProposes('takes a quick suite for no constant', {
    files: 12,
    edits: ['size'],
    record: (now, edit) =>
      now.calls({ sent: {}, body: { id: now.uuid(), created_at: now.time(), size: edit ? 2 : 1 } }),
  });
  itProposes('keeps the order of a stream', {
    from: 'learning',
    files: 2,
    edits: ['backwards'],
    record(now, edit) {
      const id = `gen_${now.token(20)}`;
      const events = ['1', '2', '3'].map((text) => `data: ${JSON.stringify({ id, created: now.epoch(), text })}\n\n`);
      const body = (edit ? events.toReversed() : events).join('');
      return now.calls({ sent: { stream: true }, headers: { 'Content-Type': 'text/event-stream' }, body });
    },
  });
  itProposes('clears a lone record that has no clock', {
    from: 'history',
    edits: ['name'],
    record: (now, edit) => ({ id: now.uuid(), name: edit ?? 'Fern', created_at: now.time(), updated_at: now.time() }),
  });
  itProposes('is learnt for such a record too', {
    from: 'learning',
    edits: ['name'],
    record: (now, edit) => ({ id: now.uuid(), name: edit ?? 'Fern', created_at: now.time(), updated_at: now.time() }),
  });
});
