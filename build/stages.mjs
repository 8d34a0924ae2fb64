import { existsSync, readFileSync } from 'node:fs'
import { say } from './setup/process.mjs'

const FILES_SHOWN = 8

/** @param {number} seconds @param {string} label */
const timeLine = (seconds, label) => `${seconds.toFixed(0).padStart(6)} s  ${label}`

/**
 * A file that ran on both databases counts once, with both times.
 * @param {string} report A JUnit file, which Vitest and Playwright both write.
 */
function slowestFiles(report) {
  /** @type {Map<string, number>} */
  const files = new Map()
  const suites = readFileSync(report, 'utf8').matchAll(/<testsuite name="([^"]+)"[^>]* time="([\d.]+)"/g)
  for (const [, name = '', time] of suites) files.set(name, (files.get(name) ?? 0) + Number(time))
  return [...files].sort((a, b) => b[1] - a[1]).slice(0, FILES_SHOWN)
}

/** @typedef {{ name: string, run: () => Promise<number>, report?: string }} Step */

/**
 * Runs the stages in turn and the steps of a stage together. It goes on after a failure, to show all that is wrong.
 * @param {Step[][]} stages
 */
export async function runStages(stages) {
  const began = performance.now()
  const results = []
  for (const stage of stages) {
    const stageBegan = performance.now()
    say(stage.map(({ name }) => name).join(', '))
    const ended = await Promise.all(
      stage.map(async (step) => ({
        ...step,
        code: await step.run(),
        seconds: (performance.now() - stageBegan) / 1000,
      })),
    )
    const interrupted = ended.find(({ code }) => code > 128)
    if (interrupted) return interrupted.code
    results.push(...ended)
  }
  const lines = results.flatMap(({ name, code, seconds, report }) => [
    timeLine(seconds, code === 0 ? name : `${name}: FAILED`),
    ...(report && existsSync(report) ? slowestFiles(report) : []).map(
      ([file, time]) => `        ${timeLine(time, file)}`,
    ),
  ])
  say(['Times', ...lines, timeLine((performance.now() - began) / 1000, 'in all')].join('\n'))
  return results.some(({ code }) => code !== 0) ? 1 : 0
}
