import { STAGE_LABELS, type ServerProgress } from './jobs.ts'

const REPORT_EVERY_MS = 80
const ESTIMATE_AFTER_MS = 700

/** Where one stage of an import stands. A null is not known. */
export interface ImportProgress {
  label: string
  rows: number | null
  total: number | null
  fraction: number | null
  secondsLeft: number | null
}

/** How the caller of a long step follows it and stops it. */
export interface Watch {
  signal?: AbortSignal
  onProgress?: (progress: ImportProgress) => void
}

export function unmeasured(label: string): ImportProgress {
  return { label, rows: null, total: null, fraction: null, secondsLeft: null }
}

/** Announces a stage, and returns the function that reports its rows, at a pace that a screen can follow. */
export function startStage(label: string, { onProgress }: Watch, now: () => number = Date.now) {
  const started = now()
  let reported = started
  onProgress?.(unmeasured(label))
  return (rows: number, total: number | null, fraction = total ? rows / total : 0): void => {
    if (now() - reported < REPORT_EVERY_MS) return
    reported = now()
    const elapsed = reported - started
    const secondsLeft =
      elapsed >= ESTIMATE_AFTER_MS && fraction > 0 ? (elapsed * (1 - fraction)) / fraction / 1000 : null
    onProgress?.({ label, rows, total, fraction, secondsLeft })
  }
}

export function fromServer({ stage, done, total, fraction, seconds_left }: ServerProgress): ImportProgress {
  const counted = total > 0
  return {
    label: STAGE_LABELS[stage],
    rows: counted ? done : null,
    total: counted ? total : null,
    fraction,
    secondsLeft: seconds_left,
  }
}
