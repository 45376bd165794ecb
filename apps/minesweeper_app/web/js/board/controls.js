/**
 * What a mouse, a finger or a key can ask of a board. `at` is the event's own time stamp, which is
 * true even when the page was busy.
 *
 * @typedef {object} Controls
 * @property {(index: number, at: number) => void} tap reveal or chord, or flag in flag mode
 * @property {(index: number, at: number) => void} toggleFlag
 * @property {(index: number, at: number) => void} chord
 * @property {(index: number | null, wide?: boolean) => void} press preview a tap, or a chord if wide
 * @property {(indexes: number[]) => void} previewFlags show these cells' flags as toggled, and no others
 */

export {};
