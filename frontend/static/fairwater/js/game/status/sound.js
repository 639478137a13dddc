// Synthesised sound, off until it is asked for.

import { find } from "../../lib/dom.js";
import { recall, remember } from "../../lib/preferences.js";

/** Each is a tone sliding between two pitches under a burst of filtered noise. */
const SOUNDS = {
  miss: { from: 520, to: 180, noise: 2400, seconds: 0.25, volume: 0.12 },
  hit: { from: 140, to: 45, noise: 900, seconds: 0.45, volume: 0.4 },
  sunk: { from: 110, to: 28, noise: 600, seconds: 1.2, volume: 0.5 },
  bell: { from: 880, to: 876, noise: 0, seconds: 0.9, volume: 0.12 },
};

/** @type {(audio: AudioContext, name: keyof typeof SOUNDS) => void} */
function synthesise(audio, name) {
  const { from, to, noise, seconds, volume } = SOUNDS[name];
  const end = audio.currentTime + seconds;
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  fade.connect(audio.destination);

  const tone = new OscillatorNode(audio);
  tone.frequency.setValueAtTime(from, audio.currentTime).exponentialRampToValueAtTime(to, end);
  tone.connect(fade);

  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  const hiss = new AudioBufferSourceNode(audio, { buffer });
  hiss.connect(new BiquadFilterNode(audio, { frequency: noise })).connect(fade);

  for (const source of [tone, hiss]) {
    source.start();
    source.stop(end);
  }
}

export function mountSound() {
  /** @type {HTMLInputElement} */
  const toggle = find("#sound");
  /** @type {AudioContext | undefined} */
  let audio;

  /** @param {keyof typeof SOUNDS} name */
  function play(name) {
    if (!toggle.checked) return;
    audio ??= new AudioContext();
    // A browser keeps sound suspended until the page is touched. It must not pile up meanwhile.
    if (navigator.userActivation?.hasBeenActive === false) return;
    audio.resume();
    synthesise(audio, name);
  }

  toggle.checked = recall("sound") === "on";
  toggle.addEventListener("change", () => {
    remember("sound", toggle.checked ? "on" : "off");
    play("bell");
  });
  return play;
}
