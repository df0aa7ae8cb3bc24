// Waits and animations, at the speed that the player chose. Code waits on timers and never on
// animations, because a hidden tab suspends those.

/** @type {Record<string, number>} */
const SPEED_FACTORS = { relaxed: 1.5, normal: 1, fast: 0.5 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<() => void>} */
const pendingWaits = new Set();
let skipping = false;

/** @param {number} ms */
export const scaled = (ms) => ms * SPEED_FACTORS[document.documentElement.dataset.pace ?? "normal"];
export const isSkipping = () => skipping || document.hidden;

/**
 * While skipping, every wait ends at once and nothing is animated.
 * @param {boolean} isOn
 */
export function setSkipping(isOn) {
  skipping = isOn;
  if (isOn) for (const finish of pendingWaits) finish();
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function wait(ms) {
  if (isSkipping() || ms <= 0) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      pendingWaits.delete(finish);
      resolve();
    };
    pendingWaits.add(finish);
    setTimeout(finish, scaled(ms));
  });
}

/**
 * With reduced motion nothing moves, but the time still passes, so that each step can be read.
 * @param {Element | null} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} ms
 * @param {{delay?: number, easing?: string, fill?: FillMode}} options
 */
export function animate(element, frames, ms, options = {}) {
  const { delay = 0, easing = "ease-out", fill = "backwards" } = options;
  if (element && !reducedMotion.matches && !isSkipping()) {
    element.animate(frames, { duration: scaled(ms), delay: scaled(delay), easing, fill });
  }
  return wait(ms + delay);
}
