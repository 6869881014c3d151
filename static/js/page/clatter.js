// The sound of dice on a table: each bounce is a short burst of filtered noise.

const MOST_DICE = 6;
const BOUNCES = [0, 0.09, 0.16, 0.21, 0.245]; // seconds

let audio;
let noise;

export function clatter(dice) {
  audio ??= new AudioContext();
  noise ??= makeNoise();
  // A browser keeps it suspended until a tap, and again after a phone call.
  if (audio.state !== "running") audio.resume().catch(() => {});
  for (let die = 0; die < Math.min(dice, MOST_DICE); die++) {
    const start = audio.currentTime + die * 0.03 + Math.random() * 0.03;
    const pitch = 1700 + Math.random() * 1400;
    for (const [at, delay] of BOUNCES.entries()) knock(start + delay, pitch, 0.62 ** at);
  }
}

function makeNoise() {
  const buffer = audio.createBuffer(1, audio.sampleRate * 0.03, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map((_, at) => (2 * Math.random() - 1) * (1 - at / samples.length) ** 4));
  return buffer;
}

function knock(time, frequency, gain) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 4 }))
    .connect(new GainNode(audio, { gain: 2 * gain }))
    .connect(audio.destination);
  source.start(time);
}
