import { join } from 'node:path'

const FOLDER = process.env.BIONABIO_TEST_DATA

/** Third-party sheets and schemas are not in the repository. Without them their tests are skipped, and in CI they fail. */
export const SKIP_TEST_DATA = !FOLDER && !process.env.CI

export function testData(...path) {
  if (!FOLDER) throw new Error('This test needs the folder that BIONABIO_TEST_DATA names.')
  return join(FOLDER, ...path)
}
