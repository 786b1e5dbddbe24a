// Reads what charts/wire.py writes, and picks one frame out of it.

const ARRAYS = { u1: Uint8Array, f4: Float32Array, f8: Float64Array };

class PerFrame {
  /** @param {ArrayLike<any>} frames */
  constructor(frames) {
    this.frames = frames;
  }
}

/** @param {any} value @param {any[]} arrays those read so far @returns {any} */
export function decode(value, arrays = []) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((part) => decode(part, arrays));
  if (value.again !== undefined) return arrays[value.again];
  if (value.base64 !== undefined) {
    const text = atob(value.base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    arrays.push(nest(new ARRAYS[/** @type {keyof ARRAYS} */ (value.dtype)](bytes.buffer), value.shape));
    return arrays.at(-1);
  }
  if (value.frames) return new PerFrame(decode(value.frames, arrays));
  /** @type {[string, any][]} */
  const entries = value.pairs ?? Object.entries(value);
  return Object.fromEntries(entries.map(([key, part]) => [key, decode(part, arrays)]));
}

/** @param {Uint8Array | Float32Array | Float64Array} flat @param {number[]} shape @returns {any} */
function nest(flat, [count, ...rest]) {
  if (!rest.length) return flat;
  const size = flat.length / count;
  return Array.from({ length: count }, (_, i) => nest(flat.subarray(i * size, (i + 1) * size), rest));
}

/** @param {any} value */
const isContainer = (value) => value !== null && typeof value === "object" && !ArrayBuffer.isView(value);

/** @type {WeakMap<object, boolean>} */
const known = new WeakMap();

/** Whether anything in `value` follows the scrubber. @param {any} value @returns {boolean} */
export function moves(value) {
  if (value instanceof PerFrame) return true;
  if (!isContainer(value)) return false;
  if (!known.has(value)) known.set(value, Object.values(value).some(moves));
  return Boolean(known.get(value));
}

/** @template T @param {T} value @param {number} frame @returns {T} */
export function atFrame(value, frame) {
  if (value instanceof PerFrame) return value.frames[Math.min(frame, value.frames.length - 1)];
  if (!moves(value)) return value;
  if (Array.isArray(value)) return /** @type {T} */ (value.map((part) => atFrame(part, frame)));
  const entries = Object.entries(/** @type {object} */ (value));
  return /** @type {T} */ (Object.fromEntries(entries.map(([key, part]) => [key, atFrame(part, frame)])));
}
