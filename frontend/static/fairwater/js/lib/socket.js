// A socket that stays open or says that it is not. A browser can take minutes to notice that a
// connection has died, but the server answers every frame, so silence after one counts as a loss.

import { showAnnouncement, withAnnouncement } from "./site-announcement.js";

const IDLE_MS = 10_000;
const SILENCE_MS = 3500;
const HANDSHAKE_MS = 8000;
const PULSE_MS = 1000;
const SLEEP_MS = 5000; // hidden or frozen for longer, a page may have a dead socket and not know
const LONGEST_PAUSE_MS = 3000;
const RATE_LIMITED_PAUSE_MS = 10_000;
const FINAL_CODES = [4403, 4404];
const [SIGNED_OUT, RATE_LIMITED, RECONNECT_NOW] = [4401, 4429, 4503];

/** @typedef {"connecting" | "live" | "lost" | "refused"} Connection */

/**
 * @param {string} path
 * @param {object} handlers
 * @param {(frame: any) => void} handlers.onFrame
 * @param {(connection: Connection) => void} handlers.onConnection
 * @param {() => void} [handlers.onWake] the page has slept, so all that it has heard may be stale
 * @param {string} [handlers.probe] the type of the frame to send after a short absence
 * @param {boolean} [handlers.reloads] false if the page does not depend on this socket
 */
export function openSocket(
  path,
  { onFrame, onConnection, onWake, probe = "sync", reloads = true },
) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Connection} */
  let connection = "connecting";
  let failures = 0;
  let nextStep = 0;
  let watchdog = 0;
  let awakeAt = Date.now(); // `performance.now` stops while a device sleeps

  /** @param {Connection} next */
  function report(next) {
    if (connection === next) return;
    connection = next;
    onConnection(connection);
  }

  function close() {
    clearTimeout(nextStep);
    clearTimeout(watchdog);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function connect() {
    close();
    if (connection === "live") report("connecting");
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${withAnnouncement(path)}`);
    watchdog = setTimeout(retry, HANDSHAKE_MS);
    socket.onclose = ({ code }) => retry(code);
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type === "announcement") return showAnnouncement(frame);
      clearTimeout(watchdog);
      clearTimeout(nextStep);
      watchdog = failures = 0;
      nextStep = setTimeout(send, IDLE_MS, { type: "ping" });
      onFrame(frame);
      report("live");
    };
  }

  /** @param {object} frame dropped if the socket is down */
  function send(frame) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    watchdog ||= setTimeout(retry, SILENCE_MS);
    socket.send(JSON.stringify(frame));
  }

  function retry(code = 0) {
    close();
    // Another tab may only have renewed the cookie, as a new password does. The page will know.
    if (code === SIGNED_OUT) return reloads ? location.reload() : report("refused");
    if (FINAL_CODES.includes(code)) return report("refused");
    let pause = Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS);
    if (code === RATE_LIMITED) pause = RATE_LIMITED_PAUSE_MS;
    if (code === RECONNECT_NOW && !failures) pause = 0;
    failures += 1;
    // Spread out, so that a restarted server is not met by everyone at once.
    nextStep = setTimeout(connect, pause * (0.5 + Math.random() / 2));
    report("lost");
  }

  const isAttended = () => !document.hidden && connection !== "refused";

  function reconnectIfSlept() {
    if (!isAttended()) return;
    const slept = Date.now() - awakeAt > SLEEP_MS;
    awakeAt = Date.now();
    if (!slept) return;
    failures = 0;
    connect();
    onWake?.();
  }

  function wake() {
    if (!isAttended()) return;
    reconnectIfSlept();
    if (socket) send({ type: probe });
    else connect();
  }

  // A laptop's lid may close and open with no event.
  setInterval(reconnectIfSlept, PULSE_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  // A page kept for the Back button must not look as if its player were still there.
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && reloads && location.reload());
  connect();

  function end() {
    close();
    connection = "refused";
  }

  return { send, reconnect: connect, sleep: close, end };
}
