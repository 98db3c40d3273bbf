import assert from 'node:assert/strict';
import { assertDifferent, assertSame, formOf } from '../../support/core';

const rules = { signedUrls: ['$'] };
const jwt = (claims, signature) =>
  ['{"alg":"HS256"}', JSON.stringify(claims), signature]
    .map((part) => Buffer.from(part).toString('base64url'))
    .join('.');

// `n` stands for what a new signing changes, and `c` for content.
const SCHEMES: Record<string, (n: number, c: string) => string> = {
  'AWS SigV4': (n, c) =>
    `https://b.example.com/k?X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential=K${n}%2Fs3&X-Amz-Date=2030010${n}T000000Z&versionId=${c}&X-Amz-Expires=${n}${n > 1 ? '&X-Amz-Security-Token=a%2Bb' : ''}&X-Amz-Signature=ab${n}`,
  'AWS SigV2': (n, c) =>
    `https://b.example.com/k?response-content-type=${c}&AWSAccessKeyId=K${n}&Expires=${n}&Signature=a%2F${n}%3D`,
  CloudFront: (n, c) => `https://d.example.com/k?w=${c}&Policy=ey${n}_&Signature=a~${n}-_&Key-Pair-Id=K${n}`,
  'GCS V4': (n, c) =>
    `/k?generation=${c}&X-Goog-Algorithm=GOOG4-RSA-SHA256&X-Goog-Credential=a%40b.example.com%2F${n}&X-Goog-Date=${n}&X-Goog-Expires=${n}&X-Goog-Signature=${n}f`,
  'GCS V2': (n, c) => `https://s.example.com/${c}?GoogleAccessId=a${n}@b.example.com&Expires=${n}&Signature=x${n}`,
  'Azure SAS': (n, c) =>
    `https://a.example.com/k?sv=2024-11-04&st=2030-01-0${n}T00:00:00Z&se=2030-01-0${n}T01%3A00Z&sp=${c}&skoid=a-${n}&sig=a%2B${n}%3D`,
  'Alibaba OSS V1': (n, c) =>
    `https://o.example.com/k?x-oss-process=${c}&OSSAccessKeyId=STS.${n}&Expires=${n}&security-token=t${n}&Signature=s${n}`,
  'Alibaba OSS V4': (n, c) =>
    `https://o.example.com/k?x-oss-process=${c}&x-oss-date=${n}&x-oss-credential=k%2F${n}&x-oss-expires=${n}&x-oss-signature=f${n}`,
  'Tencent COS': (n, c) =>
    `https://c.example.com/k?q-sign-algorithm=sha1&q-ak=K${n}&q-sign-time=${n};${n}9&q-key-time=${n};${n}9&q-header-list=${c}&q-signature=f${n}`,
  Akamai: (n, c) => `https://v.example.com/k?hdnts=st=${n}~exp=${n}9~acl=/${c}/*~hmac=ab${n}`,
  imgix: (n, c) => `https://i.example.com/k?w=${c}&expires=${n}&s=${String(n).repeat(32)}`,
  Meta: (n, c) =>
    `https://scontent-${n}.xx.fbcdn.net/v/k.jpg?stp=${c}&_nc_cat=${n}&_nc_ht=scontent-${n}.xx.fbcdn.net&edm=A${n}&oh=00_A${n}&oe=6${n}`,
  TikTok: (n, c) => `https://p16.tiktokcdn.com/k?lk3s=${c}&x-expires=${n}&x-signature=a${n}%3D`,
  YouTube: (n, c) =>
    `https://rr${n}---sn.googlevideo.com/videoplayback?expire=${n}&id=o-${n}&itag=${c}&sparams=expire,ei${n}&ip=192.0.2.${n}&sig=A${n}`,
  Discord: (n, c) => `https://cdn.discordapp.com/k.png?size=${c}&ex=6${n}&is=6${n}&hm=a${n}`,
  GitHub: (n, c) => `https://private-user-images.githubusercontent.com/${c}.png?jwt=${jwt({ exp: n }, `s${n}`)}`,
  'Cloudflare Images': (n, c) => `https://imagedelivery.net/a/${c}?exp=${n}&sig=f${n}`,
  LinkedIn: (n, c) => `https://media.licdn.com/k?e=${n}&v=${c}&t=a-${n}_b`,
  Supabase: (n, c) =>
    `https://p.example.com/storage/v1/object/sign/k?token=${jwt({ url: 'k', transformations: c, iat: n, exp: n * 1000 }, `s${n}`)}`,
};

describe('signedUrls', () => {
  for (const [name, url] of Object.entries(SCHEMES)) {
    it(`${name}: a new signature is noise, and content is not`, () => {
      assertSame(rules, [url(1, 'a')], [url(2, 'a')]);
      assertDifferent(rules, [url(1, 'a')], [url(2, 'b')]);
    });

    it(`${name}: is found in HTML, Markdown and prose, and the text after it is data`, () => {
      const texts = [
        (link, word) => `<a href="${link.replaceAll('&', '&amp;')}">${word}</a>`,
        (link, word) => `![x](${link})${word}`,
        (link, word) => `[a](${link})${word}[b](${link})`,
        (link, word) => `See ${link}. ${word}`,
        (link, word) => `url('${link}')${word}`,
      ];
      for (const text of texts) {
        assertSame(rules, [text(url(1, 'a'), 'one')], [text(url(2, 'a'), 'one')]);
        assertDifferent(rules, [text(url(1, 'a'), 'one')], [text(url(1, 'a'), 'two')]);
      }
    });
  }

  it('lets Meta serve one image from either of its domains', () =>
    assertSame(rules, [SCHEMES.Meta(1, 'a')], [SCHEMES.Meta(2, 'a').replace('xx.fbcdn.net', 'cdninstagram.com')]));

  const stable = [
    'https://firebasestorage.googleapis.com/v0/b/a/o/k?alt=media&token=0a1b',
    `https://i.example.com/k?w=1&s=${'a'.repeat(32)}`,
    'https://b.example.com/k?X-Amz-Signature=ab',
    'https://notfbcdn.net/k?oh=1&oe=2',
    'https://example.com/media.licdn.com/k?e=1&v=2&t=3',
    'https://a.example.com/k?sv=1&sig=',
  ];
  it('leaves a URL alone that lacks a whole set of markers', () =>
    stable.forEach((url) => assert.equal(formOf([url], rules), JSON.stringify([url]))));

  it("takes a scheme of the project's own", () => {
    const own = {
      ...rules,
      signedUrlSchemes: [
        { name: 'Ours', host: 'example.com', markers: ['mac', 'until'], leaveOut: ['mac', 'until', 'x-*'] },
      ],
    };
    assertSame(
      own,
      ['https://cdn.example.com/k?until=1&x-a=1&mac=aa&w=1'],
      ['https://cdn.example.com/k?until=2&mac=bb&w=1'],
    );
    assertDifferent(own, ['https://example.org/k?until=1&mac=aa'], ['https://example.org/k?until=2&mac=bb']);
  });
});
