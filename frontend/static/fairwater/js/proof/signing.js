// Ed25519 signatures on lines about one game.

/** @typedef {{ key: string, value: string }} Signature */

/** @param {string} hex */
const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/** @type {(gameId: string, lines: string[]) => string} */
export const signedText = (gameId, lines) => [`fairwater/1 signed ${gameId}`, ...lines].join("\n");

/**
 * @param {any} signature
 * @returns {signature is Signature}
 */
export const isSignature = (signature) =>
  /^[0-9a-f]{64}$/.test(signature?.key) && /^[0-9a-f]{128}$/.test(signature.value);

/**
 * Null where the browser cannot tell: on plain HTTP, or if it is too old for Ed25519.
 * @type {(signature: Signature, gameId: string, lines: string[]) => Promise<boolean | null>}
 */
export async function isValid({ key, value }, gameId, lines) {
  if (!isSignature({ key, value })) return false;
  const { subtle } = crypto;
  if (!subtle) return null;
  try {
    const publicKey = await subtle.importKey("raw", bytes(key), "Ed25519", false, ["verify"]);
    const text = new TextEncoder().encode(signedText(gameId, lines));
    return await subtle.verify("Ed25519", publicKey, bytes(value), text);
  } catch (error) {
    return /** @type {Error} */ (error).name === "NotSupportedError" ? null : false;
  }
}
