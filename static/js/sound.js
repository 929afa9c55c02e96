// A few short tunes, made by the browser from these notes (in hertz).

import { isOn, on } from "./page.js";

const TUNES = {
  play: [440],
  draw: [294],
  stack: [294, 247, 196],
  penalty: [233, 175],
  caught: [784, 233, 175],
  challenge: [392, 294, 196],
  jump: [440, 880],
  call: [784, 784],
  swap: [392, 587, 392],
  pass_on: [392, 494, 587],
  turn: [587, 784],
  box: [523],
  bet: [659, 988],
  score: [392, 523],
  win: [523, 659, 784, 1047],
};
const BEAT = 0.09;

let audio;
// Browsers allow sound only after a press, and a phone suspends it again at each lock or call.
const resume = () => audio && audio.state !== "running" && audio.resume().catch(() => {});
on("click", () => isOn("sound") && ((audio ??= new AudioContext()), resume()));
on("keydown", resume);
on("visibilitychange", () => document.hidden || resume());

export function sound(name) {
  // Notes given to a suspended context would all sound at once later.
  if (!audio || !isOn("sound") || resume()) return;
  TUNES[name]?.forEach((frequency, index) => {
    const start = audio.currentTime + index * BEAT;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2 * BEAT);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * BEAT);
  });
}
