/** A credential that shows what it is by its form, with its place in a text. */
export interface Key {
  /** Such as `GitHub token`. */
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  /** What follows its vendor's prefix. */
  readonly tail: string;
}

/** The one form here that no vendor owns, and that is mostly issued anew for each sitting. */
export const JWT_KIND = 'JSON Web Token';

/** No vendor's random part is shorter than 16 characters. */
const TOKEN = String.raw`[\w-]{16,}`;
const DOTTED = String.raw`${TOKEN}(?:\.[\w-]+)*`;
const PADDED = String.raw`[\w+/-]{16,}={0,2}`;
const hex = (length: number): string => String.raw`[\da-f]{${length}}(?![A-Za-z\d])`;
const plain = (length: number): string => String.raw`[A-Za-z\d]{${length},}`;

/** Each kind with its prefix, and what follows that. A prefix that other things have too is given an exact length. */
const FORMS: readonly (readonly [kind: string, prefix: string, tail?: string])[] = [
  [JWT_KIND, 'eyJ', String.raw`[\w-]{8,2000}\.[\w-]+(?:\.[\w-]*){1,3}`],
  ['GitHub token', 'gh[pousr]_|github_pat_', DOTTED],
  ['GitLab token', 'gl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|soat)-', DOTTED],
  ['Slack token', String.raw`(?:xoxe\.)?xox[a-z]-|xapp-`],
  ['Slack webhook', String.raw`(?<=hooks\.slack\.com/(?:services|workflows|triggers)/[\dA-Z/]{10,50}/)`, plain(18)],
  ['Discord webhook', String.raw`(?<=discord(?:app)?\.com/api(?:/v\d\d?)?/webhooks/\d{17,20}/)`],
  ['Telegram bot token', String.raw`(?:bot)?\d{8,10}:AA`, String.raw`[\w-]{33}(?![\w-])`],
  ['Stripe key', '[sr]k_(?:live|test|org)_'],
  ['webhook secret', 'whsec_', PADDED],
  ['Anthropic key', 'sk-ant-'],
  ['OpenRouter key', 'sk-or-v1-'],
  ['OpenAI key', 'sk-(?:proj|svcacct|admin)-'],
  ['API key', 'sk-'],
  ['Groq key', 'gsk_'],
  ['xAI key', 'xai-', plain(40)],
  ['Perplexity key', 'pplx-', plain(40)],
  ['Replicate token', 'r8_', plain(37)],
  ['Hugging Face token', 'hf_|api_org_', plain(16)],
  ['NVIDIA key', 'nvapi-'],
  ['Pinecone key', 'pcsk_'],
  ['LangSmith key', 'lsv2_(?:pt|sk)_'],
  ['Tavily key', 'tvly-'],
  ['AWS access key', 'A[KS]IA', String.raw`[A-Z\d]{16}(?![A-Za-z\d])`],
  ['Amazon Bedrock key', 'ABSK', String.raw`[A-Za-z\d+/]{100,}={0,2}`],
  ['Google API key', 'AIza'],
  ['Google access token', String.raw`ya29\.(?:[a-z]\.)?`, DOTTED],
  ['Google refresh token', '1//0', String.raw`[\w-]{40,}`],
  ['Google client secret', 'GOCSPX-'],
  ['DigitalOcean token', 'do[por]_v1_'],
  ['Cloudflare token', 'cf(?:k|ut|at)_', plain(40)],
  ['Heroku token', 'HRKU-'],
  ['Netlify token', 'nf[pcoub]_', plain(36)],
  ['Fly.io token', 'fo1_|fm[12][ar]?_', String.raw`[\w+/-]{40,}={0,2}`],
  ['Databricks token', 'dapi', hex(32)],
  ['Supabase key', 'sbp_|sb_secret_'],
  ['PlanetScale token', 'pscale_(?:tkn|pw|oauth)_'],
  ['Vault token', String.raw`hv[sbr]\.`],
  ['Doppler token', String.raw`dp\.(?:pt|ct|sa|scim|audit|st(?:\.[\w-]{2,35})?)\.`],
  ['1Password token', 'ops_eyJ', PADDED],
  ['Pulumi token', 'pul-', hex(40)],
  ['Tailscale key', 'tskey-'],
  ['age key', 'AGE-SECRET-KEY-1'],
  ['npm token', 'npm_', plain(16)],
  ['PyPI token', 'pypi-'],
  ['RubyGems key', 'rubygems_', hex(48)],
  ['Docker token', 'dckr_[po]at_'],
  ['CircleCI token', 'CCI(?:PAT|PRJ)_'],
  ['Buildkite token', 'bkua_'],
  ['Atlassian token', 'AT[AC]TT3', String.raw`[\w=-]{40,}`],
  ['Linear key', 'lin_(?:api|oauth)_'],
  ['Notion token', 'ntn_', plain(40)],
  ['Figma token', 'figd_'],
  ['Airtable token', String.raw`pat[A-Za-z\d]{14}\.`, hex(64)],
  ['Postman key', 'PMAK-'],
  ['Grafana token', 'glsa_|glc_', PADDED],
  ['Sentry token', 'sntry[su]_', String.raw`[\w+/=]{16,}`],
  ['New Relic key', 'NRAK-'],
  ['PostHog key', 'phx_', plain(40)],
  ['Mapbox token', String.raw`sk\.eyJ`, DOTTED],
  ['Shopify token', 'shp(?:at|ss|ca|pa)_'],
  ['Square token', 'sq0(?:atp|csp)-'],
  ['EasyPost key', 'EZ[AT]K', plain(54)],
  ['Shippo token', 'shippo_(?:live|test)_'],
  ['SendGrid key', String.raw`SG\.`, DOTTED],
  ['Mailgun key', 'key-', hex(32)],
  ['Mailchimp key', String.raw`(?=[\da-f]{32}-us\d)`, String.raw`[\da-f]{32}-us\d\d?\b`],
  ['Brevo key', 'xkeysib-'],
  ['Resend key', 're_', String.raw`[A-Za-z\d]{8}_${plain(24)}`],
  ['HubSpot token', String.raw`pat-(?:na|eu)\d-`],
];

/** A key starts a word, or follows an escape such as `\n` or `%3D`. */
const START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const PATTERNS = FORMS.map(([, prefix, tail = TOKEN]) => `(?:${prefix})(${tail})`);
const ANY_KEY = new RegExp(`${START}(?:${PATTERNS.join('|')})`, 'g');
/** Every form has such a run, and most texts are spared the search. */
const LONG_RUN = /[\w-]{12}/;

/** The keys in a text, whether they are real or only stand in for one. */
export function keysIn(text: string): Key[] {
  const keys: Key[] = [];
  if (!LONG_RUN.test(text)) return keys;
  // `matchAll` would copy the long pattern for each text.
  for (let found; (found = ANY_KEY.exec(text)); ) {
    // Each form has one group, its tail.
    const group = found.findLastIndex(Boolean);
    keys.push({ kind: FORMS[group - 1][0], start: found.index, end: ANY_KEY.lastIndex, tail: found[group] });
  }
  return keys;
}

/** A private key in PEM or PGP armour: its first line, its content, and its last line if it has one. */
export const PRIVATE_KEY =
  /(-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)([^]*?)(-----END [A-Z\d ]{0,40}-----|(?=-----END)|$)/g;
