// Time on the stage. Everything waits on timers, never on animations, which a hidden tab suspends.

const FACTORS = { relaxed: 1.5, normal: 1, fast: 0.5 };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const sleepers = new Set();
let hurrying = false;

export const scaled = (ms) => ms * FACTORS[document.documentElement.dataset.pace];
export const isHurrying = () => hurrying || document.hidden;

export function hurry(on) {
  hurrying = on;
  if (on) for (const wake of sleepers) wake();
}

export function wait(ms) {
  if (isHurrying() || ms <= 0) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = () => {
      sleepers.delete(wake);
      resolve();
    };
    sleepers.add(wake);
    setTimeout(wake, scaled(ms));
  });
}

// With reduced motion nothing moves, but the time still passes, so that each step can be read.
export function animate(element, frames, ms, { delay = 0, easing = "ease-out", fill = "backwards" } = {}) {
  if (element && !stillness.matches && !isHurrying()) {
    element.animate(frames, { duration: scaled(ms), delay: scaled(delay), easing, fill });
  }
  return wait(ms + delay);
}
