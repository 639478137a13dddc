// Sends each command that is due, writes it in the receipt, and repeats it while it stays due.

/** @import { openReceipt } from "../proof/receipt.js" */
/** @import { Command, Saved } from "./outbox.js" */

const REPEAT_MS = 1500;

/** @type {(receipt: ReturnType<typeof openReceipt>, command: Command, saved: Saved) => void} */
function record(receipt, command, { locked, sealed }) {
  const { type, n, fleet, salt } = command;
  if (type === "draft") receipt.sendingDraft(fleet);
  if (type === "shot") receipt.sendingShot(n, command.square);
  if (type === "resign") receipt.sendingResign();
  if (type === "seal" && locked) receipt.sendingSeal(locked.commitment);
  if (type === "answer" && sealed) {
    receipt.sendingAnswer(n, sealed.shots[n - 1].square, sealed.shots[n - 1]);
  }
  if (type === "fleet" && sealed?.revealed) receipt.sendingReveal(fleet, salt, sealed.revealed);
  else if (type === "fleet") receipt.sendingFleet(fleet, salt);
}

/**
 * @param {object} parts
 * @param {() => Command[]} parts.due
 * @param {() => Saved} parts.saved
 * @param {(command: Command) => void} parts.send
 * @param {ReturnType<typeof openReceipt>} parts.receipt
 */
export function createSender({ due, saved, send, receipt }) {
  /** @type {Map<string, string>} The last command of each type, as text. */
  let sent = new Map();
  /** @type {Set<string | undefined>} */
  const refused = new Set();
  let timer = 0;

  function flush() {
    const before = sent;
    sent = new Map();
    for (const command of due()) {
      const text = JSON.stringify(command);
      if (refused.has(text)) continue;
      sent.set(command.type, text);
      if (before.get(command.type) === text) continue;
      record(receipt, command, saved());
      send(command);
      clearTimeout(timer);
      timer = setTimeout(repeat, REPEAT_MS);
    }
  }

  function repeat() {
    sent.clear();
    flush();
  }

  return {
    flush,
    /** Send everything that is due, even what was refused. */
    startOver() {
      refused.clear();
      repeat();
    },
    /** @param {string} type of the command that is not worth repeating */
    giveUp: (type) => refused.add(sent.get(type)),
  };
}
