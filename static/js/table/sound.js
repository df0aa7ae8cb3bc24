// Short sounds, made on the spot so that there is nothing to download, and vibration.

import { setting } from "./dom.js";

let audio;
const isOn = () => setting("sound");

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => isOn() && (audio ??= new AudioContext()).resume());
}

function fading(source, at, seconds, volume) {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(volume, audio.currentTime + at);
  gain.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + at + seconds);
  source.connect(gain).connect(audio.destination);
}

function note(hertz, at = 0, seconds = 0.3) {
  const string = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
  fading(string, at, seconds, 0.16);
  string.start(audio.currentTime + at);
  string.stop(audio.currentTime + at + seconds);
}

function rustle(hertz, seconds, volume, at = 0) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  fading(noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz })), at, seconds, volume);
  noise.start(audio.currentTime + at);
}

// A minor pentatonic scale, as on a rondador.
const SCALE = [440, 523, 587, 659, 784, 880, 1047, 1175, 1319, 1568];
const tune = (...steps) => steps.forEach((step, index) => note(SCALE[step], index * 0.11));

const SOUNDS = {
  land: () => rustle(1800, 0.07, 0.4),
  slap: () => [rustle(900, 0.16, 1), note(110, 0, 0.18)],
  step: (number) => note(SCALE[number % SCALE.length]),
  sweep: () => [rustle(3500, 0.45, 0.35), tune(3, 5, 6)],
  deal: () => [0, 1, 2, 3, 4].forEach((card) => rustle(2400, 0.05, 0.25, card * 0.07)),
  ronda: () => tune(1, 1, 4),
  claim: () => [rustle(900, 0.12, 0.8), tune(6, 4, 7)],
  start: () => tune(0, 3, 5),
  turn: () => note(SCALE[4], 0, 0.15),
  end: () => tune(0, 1, 3, 4, 5, 6),
};
const BUZZES = { slap: 45, claim: [30, 40, 30], sweep: [15, 40, 15], turn: 20, start: [40, 60, 40] };

export function sound(name, detail) {
  if (!audio || !isOn()) return;
  SOUNDS[name](detail);
  if (name in BUZZES) navigator.vibrate?.(BUZZES[name]);
}
