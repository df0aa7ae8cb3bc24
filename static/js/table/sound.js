// Sounds and vibration. The sounds are synthesised, so there is nothing to download.

import { isSettingOn } from "./elements.js";

/** @type {AudioContext} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!isSettingOn("sound")) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @type {(source: AudioNode, delay: number, seconds: number, volume: number) => void} */
function fadeOut(source, delay, seconds, volume) {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(volume, audio.currentTime + delay);
  gain.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + delay + seconds);
  source.connect(gain).connect(audio.destination);
}

/** @param {number} hertz */
function note(hertz, delay = 0, seconds = 0.3) {
  const oscillator = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  fadeOut(oscillator, delay, seconds, 0.16);
  oscillator.start(audio.currentTime + delay);
  oscillator.stop(audio.currentTime + delay + seconds);
}

/** @type {(hertz: number, seconds: number, volume: number, delay?: number) => void} */
function noise(hertz, seconds, volume, delay = 0) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = buffer.getChannelData(0).map(() => Math.random() * 2 - 1);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
  fadeOut(source.connect(filter), delay, seconds, volume);
  source.start(audio.currentTime + delay);
}

// A minor pentatonic scale, as on a rondador (an Ecuadorian panpipe).
const SCALE = [440, 523, 587, 659, 784, 880, 1047, 1175, 1319, 1568];

/** @param {number[]} steps */
function tune(...steps) {
  for (const [index, step] of steps.entries()) note(SCALE[step], index * 0.11);
}

/** @type {Record<string, (step: number) => void>} */
const SOUNDS = {
  land: () => noise(1800, 0.07, 0.4),
  slap() {
    noise(900, 0.16, 1);
    note(110, 0, 0.18);
  },
  step: (step) => note(SCALE[step % SCALE.length]),
  sweep() {
    noise(3500, 0.45, 0.35);
    tune(3, 5, 6);
  },
  deal() {
    for (let card = 0; card < 5; card++) noise(2400, 0.05, 0.25, card * 0.07);
  },
  ronda: () => tune(1, 1, 4),
  claim() {
    noise(900, 0.12, 0.8);
    tune(6, 4, 7);
  },
  start: () => tune(0, 3, 5),
  turn: () => note(SCALE[4], 0, 0.15),
  end: () => tune(0, 1, 3, 4, 5, 6),
};
/** @type {Record<string, VibratePattern>} */
const VIBRATIONS = {
  slap: 45,
  claim: [30, 40, 30],
  sweep: [15, 40, 15],
  turn: 20,
  start: [40, 60, 40],
};

/**
 * @param {string} name
 * @param {number} step For the cards of a run, each of which sounds one note higher.
 */
export function playSound(name, step = 0) {
  if (!audio || !isSettingOn("sound")) return;
  SOUNDS[name](step);
  if (name in VIBRATIONS) navigator.vibrate?.(VIBRATIONS[name]);
}
