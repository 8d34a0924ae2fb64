import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { crashRounds } from '../support/crash-rounds.ts'

const rounds = Number(
  parseArgs({ options: { rounds: { type: 'string', default: '200' } }, strict: false }).values.rounds,
)
const dataDir = mkdtempSync(join(tmpdir(), 'bionabio-crash-'))
try {
  const writes = await crashRounds(dataDir, rounds)
  console.log(
    `${rounds} rounds of kill -9: ${writes} acknowledged writes, none lost; the database was sound after each round.`,
  )
} finally {
  rmSync(dataDir, { recursive: true, force: true })
}
