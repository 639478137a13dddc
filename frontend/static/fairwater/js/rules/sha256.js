// SHA-256 (FIPS 180-4). Browsers withhold crypto.subtle on plain HTTP, as on a home network,
// and it is asynchronous, which a bot's replay cannot be.

/** @type {number[]} */
const primes = [];
for (let candidate = 2; primes.length < 64; candidate++) {
  if (primes.every((prime) => candidate % prime)) primes.push(candidate);
}

/**
 * The first 32 bits of the fraction of a prime's root, found in integers so that no engine's
 * floating point matters.
 * @param {number} prime
 * @param {bigint} degree
 */
function rootBits(prime, degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(root & 0xffffffffn);
}

const INITIAL = primes.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUND = primes.map((prime) => rootBits(prime, 3n));

/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * @param {string} text
 * @returns {string} 64 lower-case hex digits
 */
export function sha256(text) {
  const message = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  padded.set(message);
  padded[message.length] = 0x80;
  const bytes = new DataView(padded.buffer);
  bytes.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  const state = Uint32Array.from(INITIAL);
  const words = new Uint32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let round = 0; round < 64; round++) {
      if (round < 16) {
        words[round] = bytes.getUint32(block + round * 4);
      } else {
        const [far, near] = [words[round - 15], words[round - 2]];
        const farMix = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
        const nearMix = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
        words[round] = words[round - 16] + farMix + words[round - 7] + nearMix;
      }
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const carried = h + choice + ROUND[round] + words[round];
      [h, g, f, e, d, c, b, a] = [g, f, e, (d + carried) | 0, c, b, a, (carried + majority) | 0];
    }
    for (const [index, word] of [a, b, c, d, e, f, g, h].entries()) state[index] += word;
  }
  return Array.from(state, (word) => word.toString(16).padStart(8, "0")).join("");
}
