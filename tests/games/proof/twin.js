// Runs the browser's modules for the Python tests: a JSON list in, a JSON list out.

import { json } from "node:stream/consumers";
import { audit } from "../../../frontend/static/fairwater/js/proof/audit.js";
import { parseRecords, readFile } from "../../../frontend/static/fairwater/js/proof/documents.js";
import { findReceipt, openReceipt } from "../../../frontend/static/fairwater/js/proof/receipt.js";
import { Unreadable } from "../../../frontend/static/fairwater/js/proof/record.js";

const jobs = {
  audit: (record) => audit(record).findings,

  receipt(diary, index) {
    const receipt = openReceipt(`diary ${index}`);
    for (const [call, ...values] of diary) receipt[call](...values);
    return findReceipt(`diary ${index}`);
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

const inputs = await json(process.stdin);
console.log(JSON.stringify(await Promise.all(inputs.map(jobs[process.argv[2]]))));
