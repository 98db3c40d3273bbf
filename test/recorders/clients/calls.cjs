const http = require('node:http');
const { json } = require('node:stream/consumers');

const call = (path, body) =>
  new Promise((resolve, reject) => {
    const options = body && { method: 'POST', headers: { 'Content-Type': 'application/json' } };
    http.request(process.env.SHOP + path, options ?? {}, (response) => resolve(json(response))).on('error', reject).end(body);
  });

/** What each client asks of the shop. */
module.exports = async () => {
  await call('/items');
  const { id } = await call('/orders', '{"sku":"pen"}');
  await call(`/orders/${id}`);
};
