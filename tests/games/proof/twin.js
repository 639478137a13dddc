// Runs the browser's modules for the Python tests: a JSON list in, a JSON list out.

import { json } from "node:stream/consumers";
import { audit } from "../../../frontend/static/fairwater/js/proof/audit.js";
import { parseRecords, readFile } from "../../../frontend/static/fairwater/js/proof/documents.js";
import { Unreadable } from "../../../frontend/static/fairwater/js/proof/fields.js";

const RECEIPT = "../../../frontend/static/fairwater/js/proof/receipt.js";

// As much of a page as a call to the API needs.
globalThis.document = { cookie: "" };
globalThis.location = {};

const jobs = {
  audit: async ({ record, keys }) => (await audit(record, { keys })).findings,

  async receipt({ id, diary, keys }, index) {
    globalThis.fetch = async () => Response.json({ results: keys.map((key) => ({ key })) });
    // A module of its own for each device, since games share their ids.
    const { findReceipt, openReceipt } = await import(`${RECEIPT}?device=${index}`);
    const receipt = openReceipt(id);
    for (const [call, ...values] of diary) await receipt[call](...values);
    return { receipt: findReceipt(id), problem: receipt.problem()?.kind ?? null };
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
