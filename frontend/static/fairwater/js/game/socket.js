// A socket that stays open or says that it is not. A browser can take minutes to notice that a
// connection has died, so silence after a heartbeat counts as a loss.

const BEAT_MS = 2000;
const SILENCE_MS = 3500;
const HANDSHAKE_MS = 8000;
const LONGEST_PAUSE_MS = 5000;
const FINAL_CODES = [4403, 4404];
const [SIGNED_OUT, WAIT, RECONNECT_NOW] = [4401, 4429, 4503];

/** @typedef {"connecting" | "live" | "lost" | "refused"} Link */

/**
 * @param {string} path
 * @param {object} handlers
 * @param {(frame: any) => void} handlers.onFrame
 * @param {(link: Link) => void} handlers.onLink
 * @param {() => void} handlers.onBeat must send something that the server answers
 */
export function keepSocket(path, { onFrame, onLink, onBeat }) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Link} */
  let link = "connecting";
  let failures = 0;
  let nextStep = 0;
  let watchdog = 0;

  /** @param {Link} next */
  function report(next) {
    if (link === next) return;
    link = next;
    onLink(link);
  }

  function hangUp() {
    clearTimeout(nextStep);
    clearTimeout(watchdog);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function connect() {
    hangUp();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    watchdog = setTimeout(lose, HANDSHAKE_MS);
    socket.onclose = ({ code }) => lose(code);
    socket.onmessage = ({ data }) => {
      if (watchdog) nextStep = setTimeout(beat, BEAT_MS);
      clearTimeout(watchdog);
      watchdog = failures = 0;
      onFrame(JSON.parse(data));
      report("live");
    };
  }

  function beat() {
    clearTimeout(nextStep);
    watchdog ||= setTimeout(lose, SILENCE_MS);
    onBeat();
  }

  function lose(code = 0) {
    hangUp();
    // Another tab may only have renewed the cookie, as a new password does. The page will know.
    if (code === SIGNED_OUT) return location.reload();
    if (FINAL_CODES.includes(code)) return report("refused");
    let pause = Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS);
    if (code === WAIT) pause = 2 * LONGEST_PAUSE_MS;
    if (code === RECONNECT_NOW && !failures) pause = 0;
    failures += 1;
    // Spread out, so that a restarted server is not met by everyone at once.
    nextStep = setTimeout(connect, pause * (0.5 + Math.random() / 2));
    report("lost");
  }

  function wake() {
    if (document.hidden || link === "refused") return;
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN) beat();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();

  return {
    reconnect: connect,
    /** @param {object} message dropped if the socket is down */
    send(message) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
  };
}
