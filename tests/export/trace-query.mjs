// Loads a trace into Perfetto's trace processor, runs SQL queries, and prints a JSON list of each one's rows.
// Usage: node trace-query.mjs ENGINE_FOLDER TRACE QUERY...

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';

const [folder, trace, ...queries] = process.argv.slice(2);

function varint(number) {
  return number < 128 ? [number] : [(number % 128) | 128, ...varint(Math.floor(number / 128))];
}

const integerField = (id, number) => Buffer.from([...varint(id * 8), ...varint(number)]);

function bytesField(id, ...parts) {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([...varint(id * 8 + 2), ...varint(bytes.length)]), bytes]);
}

/** Every length-delimited field with this id. The replies have no other kind but varints. */
function fields(bytes, wanted) {
  const found = [];
  let at = 0;
  const next = (weight = 1) => (bytes[at] % 128) * weight + (bytes[at++] < 128 ? 0 : next(weight * 128));
  while (at < bytes.length) {
    const [tag, number] = [next(), next()];
    if (tag % 8 !== 2) continue;
    if (tag >> 3 === wanted) found.push(bytes.subarray(at, at + number));
    at += number;
  }
  return found;
}

/** The engine is a web worker, so it gets the globals of one. */
async function startEngine(onReply) {
  class XMLHttpRequest {
    open = (_, url) => (this.response = readFileSync(join(folder, url.split('/').at(-1))));
    send = () => undefined;
  }
  const worker = {
    ...{ console, performance, crypto, setTimeout, TextDecoder, TextEncoder, URL, Uint8Array, XMLHttpRequest },
    location: { href: 'file:///engine_bundle.js' },
    // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- the engine only asks whether it exists
    WorkerGlobalScope: class {},
  };
  worker.self = worker;
  runInNewContext(readFileSync(join(folder, 'engine_bundle.js'), 'utf8'), worker);
  await new Promise(setImmediate);
  const port = { postMessage: onReply };
  worker.onmessage({ data: port });
  return (data) => port.onmessage({ data });
}

const replies = [];
const send = await startEngine((bytes) => replies.push(bytes));
let sequence = 0;

function request(method, ...parts) {
  send(bytesField(1, integerField(1, sequence++), integerField(2, method), ...parts));
  return fields(Buffer.concat(replies.splice(0)), 1);
}

/** The rows come as one cell of JSON, which spares decoding each type of cell. */
function rowsOf(query) {
  const columns = [...query.matchAll(/ AS (\w+)/g)].map(([, name]) => `'${name}', ${name}`);
  const sql = `SELECT json_group_array(json_object(${columns})) FROM (${query})`;
  const results = request(3, bytesField(103, bytesField(1, Buffer.from(sql)))).flatMap((reply) => fields(reply, 203));
  const [error] = results.flatMap((result) => fields(result, 2));
  if (error) throw new Error(`${error}`);
  const [cell] = results.flatMap((result) => fields(result, 3)).flatMap((batch) => fields(batch, 5));
  return JSON.parse(cell.subarray(0, -1));
}

request(1, bytesField(101, readFileSync(trace)));
request(2);
console.log(JSON.stringify(queries.map(rowsOf)));
