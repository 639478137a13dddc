// Ed25519 signatures on lines about one game.

/** @typedef {{ key: string, value: string }} Signature */

/** @param {string} hex */
const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

const ED25519 = { name: "Ed25519" }; // Firefox 129 to 133 takes no bare name

/** Test 2 of RFC 8032. */
const KNOWN_GOOD = {
  key: "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
  value:
    "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da" +
    "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
  text: "r",
};

/**
 * Only the kind "signed" is a statement, so no other text can be passed off as one.
 * @type {(gameId: string, lines: string[], kind?: string) => string}
 */
export const signedText = (gameId, lines, kind = "signed") =>
  [`fairwater/1 ${kind} ${gameId}`, ...lines].join("\n");

/**
 * @param {any} signature
 * @returns {signature is Signature}
 */
export const isSignature = (signature) =>
  /^[0-9a-f]{64}$/.test(signature?.key) && /^[0-9a-f]{128}$/.test(signature.value);

/** @param {Signature & { text: string }} signed */
async function verifies({ key, value, text }) {
  try {
    const publicKey = await crypto.subtle.importKey("raw", bytes(key), ED25519, false, ["verify"]);
    const message = new TextEncoder().encode(text);
    return await crypto.subtle.verify(ED25519, publicKey, bytes(value), message);
  } catch {
    return false;
  }
}

/** False on plain HTTP, and in a browser whose Ed25519 is missing or broken. */
export const canCheckSignatures = () => verifies(KNOWN_GOOD);

/**
 * Null where the browser cannot tell.
 * @type {(signature: Signature, gameId: string, lines: string[], kind?: string)
 *   => Promise<boolean | null>}
 */
export async function isValid({ key, value }, gameId, lines, kind) {
  if (!isSignature({ key, value })) return false;
  if (await verifies({ key, value, text: signedText(gameId, lines, kind) })) return true;
  return (await canCheckSignatures()) ? false : null;
}
