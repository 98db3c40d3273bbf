import { explain } from '../diff/sides';
import {
  at,
  DAY,
  describeLimits,
  folds,
  headerWarning,
  HOUR,
  NOW,
  OTHER_TOKEN,
  response,
  TOKEN,
  warning,
  warningIn,
} from './limits';

const long = (length, token = TOKEN) => token.repeat(length).slice(0, length);
const ofNew = (name) => (value) => warning({ [name]: value, created_at: at(-1) });
const objectId = (seconds) => `${(NOW + seconds).toString(16)}a3f19c07be52d4e8`;
const ownId = (thing) => warningIn(response({ [thing]: { [`${thing}_id`]: 4711, created_at: at(-1) } }), `${thing}_id`);
const described = (levels) => (levels === 0 ? { created_at: at(-1) } : { meta: described(levels - 1) });

describeLimits('an id is of something new', [
  ['that was made within a day', (age) => warning({ id: 4711, created_at: at(-age) }), DAY, DAY + 1],
  ['that says it was made up to a day ahead', (s) => warning({ id: 4711, created_at: at(s) }), DAY, DAY + 1],
  ['that says so up to two levels down', (levels) => warning({ id: 4711, ...described(levels) }), 2, 3],
  ['by a time in it that is within an hour', (s) => warning({ ref: objectId(s) }), HOUR, HOUR + 1],
  [
    'by a time in it, unless it was made over a day ago',
    (age) => warning({ id: objectId(0), created_at: at(-age) }),
    DAY,
    DAY + 1,
  ],
  ["by its holder's name, of three letters or more", ownId, 'job', 'db'],
  ['with two digits or more', ofNew('id'), 12, 7],
  ['unless it is one digit five times', ofNew('id'), 7777, 77_777],
  ['with three digits in a row', ofNew('id'), 'job-123', 'job-12'],
  ['with up to 200 characters', ofNew('id'), long(200), long(201)],
]);

const renewed = (pair) => folds(...(pair.split(' ').map((id) => ({ id })) as [any, any]));
const encoded = (n) => [`${'i'.repeat(n)}1`, `${'j'.repeat(n)}2`].map((text) => btoa(text).replace('=', '')).join(' ');
const named = (name) =>
  folds(...([48_213, 50_917].map((id) => ({ a: { [name]: id }, b: { [name]: id + 100 } })) as [any, any]));

describeLimits('an id that became another is folded', [
  ['with five digits or more', renewed, '48213 50917', '4821 5091'],
  ['with five digits or more after a word', renewed, 'job-48213 job-50917', 'job-4821 job-5091'],
  ['with four random characters or more', renewed, 'aQZx k7pm', 'aQZx k7p'],
  [
    'with a prefix of up to six letters',
    renewed,
    'ticket_qetUqerQame ticket_qitQageQize',
    'tickets_qetUqerQame tickets_qitQageQize',
  ],
  ['with eight characters after its prefix', renewed, 't_aCarBike t_aBusTaxi', 't_aCarBus t_aVanCab'],
  ['with two changes of case after its prefix', renewed, 't_qetUqerQame t_qitQageQize', 't_qetUqerqame t_qitQageqize'],
  ['with twelve characters of base64', renewed, encoded(8), encoded(7)],
  ['where its name runs four letters into "uuid"', named, 'itemuuid', 'jobuuid'],
]);

const isNumbered = (secret) => JSON.stringify(ofNew('secret')(secret).rules).includes('ids');

describeLimits('what was generated for something new', [
  ['may be a number of six digits', ofNew('receipt_number'), '482139', '48213'],
  ['may have four capitals before six digits', ofNew('receipt_number'), 'RCPT482139', 'RECPT482139'],
  ['needs six digits after its capitals', ofNew('receipt_number'), 'R482139', 'R48213'],
  ['may be an address of six characters', ofNew('ip'), '10.1.4', '1.2.4'],
  ['is followed like an id up to 100 characters', isNumbered, long(100), long(101)],
]);

const echoed = (name, value, rest) => warningIn(response({ [name]: value, echo: value, ...rest }), 'echo');

describeLimits('a repeated value gets a warning where it is an id, and none where it is only masked,', [
  ['in something new', (value) => echoed('secret', value, { created_at: at(-1) }), TOKEN, `${TOKEN}/`],
  ["in a model's answer", (name) => echoed(name, TOKEN, { model: 'm', usage: {} }), 'id', 'signature'],
]);

// One change proves nothing, so another that is surely random stands beside it.
const pads = (pad, other) => ({ list: [{ pad }, { pad: other }] });
const isRandom = (old, fresh) => folds(pads(old, 'Hd48RkP1yWs6Ge9J'), pads(fresh, 'b5Nc0VuE7jXa23Yt'));
const padded = (pair) => isRandom(...(pair.split(' ') as [string, string]));
const after = (lead) => (pair) => padded(pair.replace(/\S+/g, (text) => lead + text));
const jumbles = (length) => padded(`${long(length, 'SanDorMelKinTupRalVes')} ${long(length, 'BorFanGilHumLodVesPat')}`);
const keepsLead = (lead) => isRandom(`a ${lead}${TOKEN}`, `a ${lead}${OTHER_TOKEN}+k7`);

describeLimits('values with no telling name are random', [
  ['up to 200 characters', (n) => padded(`${long(n)} ${long(n, OTHER_TOKEN)}`), 200, 201],
  ['as five letters with capitals among them', padded, 'SanDo BorFa', 'SaDo BoFa'],
  ['as up to twenty such letters', jumbles, 20, 21],
  ['where over a quarter of the letters are capitals', padded, 'SanDork BorFalt', 'SanDorks BorFalts'],
  ['as six digits in an address', after('https://a.test/jobs/'), '482139 509173', '48213 50917'],
  [
    'unless a word of four letters is among them',
    padded,
    `${TOKEN}-red ${OTHER_TOKEN}-sky-4`,
    `${TOKEN}-pink ${OTHER_TOKEN}-gold-4`,
  ],
  [
    'in a text, unless a word of six letters moved with them',
    after('a:'),
    `${TOKEN}-green ${OTHER_TOKEN}-brown`,
    `${TOKEN}-yellow ${OTHER_TOKEN}-orange`,
  ],
  ['in any build, after a name of up to 24 letters', (n) => keepsLead(`${'z'.repeat(n)}=`), 24, 25],
  ['in any build, up to four marks after a name', keepsLead, 'z , =', 'z ,, ='],
]);

const header = (name) => (value) => headerWarning({ [name]: value });
const member = (name) => (value) => warning({ [name]: value });
const cookie = header('Set-Cookie');
const signed = (n) => headerWarning({ Authorization: `OAuth a=${TOKEN}, `.padEnd(n - 5, 'z') + 'nonce' });
const answerId = (id) => warning({ id, model: 'm', choices: [] });
const movedTag = (pair) =>
  explain([pair.split(' ').map((ETag, take) => response({}, { ETag }, take))]).groups.every(
    ({ impact }) => impact === 'noise',
  );

describeLimits('a named value is noise', [
  ['as a request id of six digits', member('request_id'), '482139', '48213'],
  ['as a random header of 16 characters', header('X-Unheard-Of'), long(16), long(15)],
  ['as a nonce of eight characters', member('nonce'), '48213977', '4821397'],
  ["as a policy's nonce of eight characters", (n) => header('CSP')(`script-src 'nonce-${long(n)}'`), 8, 7],
  ['as a callback with nine digits', member('callback'), 'cb482139775', 'cb48213977'],
  ['as a cookie with eight digits', cookie, 'visit=48213977', 'visit=4821397'],
  ['as a cookie of 20 characters with a digit', cookie, 'a=north-wall-shelf-no7', 'a=north-wall-shelf-n7'],
  ['as a cookie whose name has up to 100 characters', (n) => cookie(`${'z'.repeat(n)}=${TOKEN}`), 100, 101],
  ['as a duration of up to 24 characters', (n) => warning({ took: '0.'.padEnd(n, '7') }), 24, 25],
  ['as a duration in up to two units', member('took'), '1m3s', '1m3s5ms'],
  [
    'as a rate limit with a count in its first 40 characters',
    (n) => header('App-Usage')('=7'.padStart(n, 'z')),
    40,
    41,
  ],
  ['as what is left of a limit, past its first call', header('X-RateLimit-Remaining-Requests'), '4998', '4999'],
  ['as a wait of three seconds', header('Retry-After'), '3', '2'],
  ['as a signature that shows its scheme in 400 characters', signed, 400, 401],
  ["as a local model's count of three digits", answerId, 'chatcmpl-417', 'chatcmpl-41'],
  ['as an entity tag of six characters', movedTag, 'a4f19c 7be2d0', 'a4f19 7be2d'],
  ['as a local port from 32768 on', (port) => warning({ link: `http://localhost:${port}/` }), 32_768, 32_767],
  ['under a name of up to 80 characters', (n) => member('_request_id'.padStart(n, 'z'))(TOKEN), 80, 81],
  ['under an XML prefix of up to eight', (n) => member(`${'z'.repeat(n)}:took`)(12), 8, 9],
]);

const lists = (letters, item: any = String) => ({
  a: { tags: [...letters].map(item) },
  b: { tags: [...letters.toUpperCase()].map(item) },
});
const wrapped = (letters) => lists(letters, (letter) => [letter]);
const shuffled = ([old, fresh]) => folds(wrapped(old), wrapped(fresh));
// Two lists that are sorted by nothing vouch for a third, unless its order surely means something.
const vouched = (pair) => {
  const [old, fresh] = pair.split(' ').map((letters) => ({ tags: [...letters] }));
  return folds({ ...lists('cadb'), c: old }, { ...lists('bdac'), c: fresh });
};

describeLimits('a list comes back in any order', [
  ['with three items or more', shuffled, ['bac', 'cab'], ['ab', 'ba']],
  ['unless it was sorted, and has five items', vouched, 'abcd cadb', 'abcde caedb'],
  ['unless it was sorted, with over two thirds of its items distinct', vouched, 'aabbcd badcab', 'aabbcde badceab'],
]);
