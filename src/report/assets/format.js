// Numbers as the report writes them, whatever the browser's language.
/** @import {Interval, Rate} from "./data.js" */

const NO_VALUE = "–";
const GROUPED = new Intl.NumberFormat("en-US");

/** @param {number} value */
export function count(value) {
  return GROUPED.format(value);
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/**
 * Rounds an exact half to the even digit, as the terminal and the paper's tables do.
 * @param {number | null} value
 * @param {number} digits
 */
export function decimal(value, digits) {
  if (value === null) {
    return NO_VALUE;
  }
  const size = Math.abs(value);
  const [, cut, rest] = size.toFixed(digits + 40).match(/^(.*?)\.?(\d{40})$/) ?? [];
  const staysDown = /^50+$/.test(rest) && /[02468]$/.test(cut);
  return (value < 0 ? "−" : "") + (staysDown ? cut : size.toFixed(digits));
}

/** @param {Rate} rate */
export function percent(rate, digits = 2) {
  return decimal(rate === null ? null : rate * 100, digits);
}

/** @param {Rate} rate */
export function withPercentSign(rate, digits = 2) {
  return rate === null ? NO_VALUE : `${percent(rate, digits)}%`;
}

/**
 * Empty when there is none.
 * @param {Interval} ends
 */
export function interval(ends) {
  return ends ? `${percent(ends[0])} to ${percent(ends[1])}` : "";
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} name */
export function groupName(name) {
  return name || "(none)";
}

/** @param {number} codepoint */
export function codepointName(codepoint) {
  return `U+${codepoint.toString(16).toUpperCase().padStart(4, "0")}`;
}
