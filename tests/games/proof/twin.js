// Runs the browser's modules for the Python tests: a JSON list in, a JSON list out.

import { json } from "node:stream/consumers";
import { audit } from "../../../frontend/static/fairwater/js/proof/audit.js";
import { withoutCopies } from "../../../frontend/static/fairwater/js/proof/copies.js";
import { parseRecords, readFile } from "../../../frontend/static/fairwater/js/proof/documents.js";
import { Unreadable } from "../../../frontend/static/fairwater/js/proof/fields.js";
import { result } from "../../../frontend/static/fairwater/js/proof/result.js";
import { isValid } from "../../../frontend/static/fairwater/js/proof/signing.js";

const RECEIPT = "../../../frontend/static/fairwater/js/proof/receipt.js";

// As much of a page as a call to the API needs.
globalThis.document = { cookie: "", documentElement: {} };
globalThis.location = {};

const { subtle } = crypto;
const importKey = subtle.importKey.bind(subtle);

/** Ed25519 as browsers have got it wrong. */
const BROWSERS = {
  "takes no bare name": {
    importKey: (format, key, algorithm, ...rest) => importKey(format, key, algorithm.name, ...rest),
  },
  throws: { importKey: () => Promise.reject(new DOMException("", "DataError")) },
  "denies all": { verify: async () => false },
};

/** A module of its own for each device, since games share their ids. */
async function device({ id, diary }, index) {
  const { findReceipt, openReceipt } = await import(`${RECEIPT}?device=${index}`);
  const receipt = openReceipt(id);
  for (const [call, ...values] of diary) await receipt[call](...values);
  return { ...receipt, kept: findReceipt(id) };
}

const jobs = {
  audit: async ({ record, keys, any_key: anyKey = true }) =>
    (await audit(record, { keys, anyKey })).findings,

  async page({ record, withoutCrypto, ...options }) {
    if (withoutCrypto) Object.assign(subtle, BROWSERS.throws);
    const report = await audit(record, options);
    const { status, trusted, findings } = report;
    return {
      status,
      trusted,
      findings,
      details: report.record.details,
      said: result(report.record),
    };
  },

  async copies({ records, keys }) {
    const checked = records.map(async (record) => ({ report: await audit(record, { keys }) }));
    return withoutCopies(await Promise.all(checked)).map(({ report }) => report.status);
  },

  async receipt(job, index) {
    globalThis.fetch = async () => Response.json({ results: job.keys.map((key) => ({ key })) });
    const { kept, problem } = await device(job, index);
    return { receipt: kept, problem: problem()?.kind ?? null };
  },

  problem: async (job, index) => (await device(job, index)).problem(),

  async browser(job, index) {
    Object.assign(subtle, BROWSERS[job.browser]);
    const { problem, signedEnding } = await device(job, index);
    return {
      good: await isValid(job.signature, job.id, ["a line"]),
      forged: await isValid(job.signature, job.id, ["another line"]),
      problem: problem(),
      signedEnding: signedEnding(),
    };
  },

  async read(base64) {
    try {
      return [...parseRecords(await readFile(new Blob([Buffer.from(base64, "base64")])))];
    } catch (error) {
      if (error instanceof Unreadable) return error.message;
      throw error;
    }
  },
};

const results = [];
for (const [index, input] of (await json(process.stdin)).entries()) {
  results.push(await jobs[process.argv[2]](input, index));
}
console.log(JSON.stringify(results));
