import { fold } from '../text.ts'

type Row = Record<string, unknown>

/** The parts of two rows' keys that differ, whatever the case and accents, and those that only one of them has. */
export function compareKeys(first: Row, second: Row, parts: readonly string[]) {
  const text = (value: unknown): string => fold(String(value))
  return {
    different: parts.filter(
      (name) => first[name] && second[name] && text(first[name]) !== text(second[name]),
    ),
    onlyFirst: parts.filter((name) => first[name] && !second[name]),
    onlySecond: parts.filter((name) => !first[name] && second[name]),
  }
}
