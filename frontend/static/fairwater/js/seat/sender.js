// Sends each command that is due, and repeats it while it stays due.

/** @import { Command } from "./outbox.js" */

const REPEAT_MS = 1500;

/**
 * @param {object} parts
 * @param {() => Command[]} parts.due
 * @param {(command: Command) => void} parts.send
 */
export function createSender({ due, send }) {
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
