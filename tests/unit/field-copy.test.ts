import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { ENDPOINTS } from '../../electron/domain/api/table.ts'
import { LAB_CAPABILITIES } from '../../electron/domain/field/lab-only.ts'
import { countUnsaved, NOTHING_UNSENT } from '../../electron/domain/field/unsent.ts'
import { runsInTheField } from '../../electron/domain/sync/field-work.ts'
import { TripFolder } from '../../electron/main/field/trip-folder.ts'
import { Drafts } from '../../electron/main/session/drafts.ts'

const root = mkdtempSync(join(tmpdir(), 'bionabio-field-'))
afterAll(() => rmSync(root, { recursive: true }))

test("a copy's drafts are apart from every other server's, and everyone's unsaved work is counted", async () => {
  const folder = join(root, 'copy-drafts')
  // An address that never told its database may be any database's, but never a copy's.
  const filing = (server) => ({
    database: server,
    addresses: ['lab'],
    folder: server === 'copy' ? folder : undefined,
  })
  const [ana, caio] = [1, 2].map((id) => ({ id, uuid: `person-${id}`, email: `${id}@exemplo.test` }))
  const drafts = new Drafts(root, filing)
  drafts.write({ server: 'lab', user: ana }, 'entry.rows.0', ['at the lab'])
  expect(drafts.read({ server: 'copy', user: ana }, 'entry.rows.0')).toBeNull()

  drafts.write({ server: 'copy', user: ana }, 'labels.size', { preset: 'cryotube' })
  drafts.write({ server: 'copy', user: ana }, 'deposit.forms', { drafts: [], last: { host: {} } })
  drafts.write({ server: 'copy', user: caio }, 'entry.rows.0', ['in the field'])
  drafts.write({ server: 'copy', user: caio }, 'deposit.forms', { drafts: [{}, {}] })
  expect(drafts.allIn(folder).map(countUnsaved)).toEqual([0, 3])
  await drafts.flush()
  expect(new Drafts(root, filing).allIn(folder).map(countUnsaved).sort()).toEqual([0, 3])
})

test('a new copy keeps whatever lay in its folder, even under a note that cannot be read', async () => {
  const first = new TripFolder(root)
  await first.prepare()
  mkdirSync(first.dataDir)
  writeFileSync(join(first.dataDir, 'bionabio.sqlite'), 'two weeks of work')
  const lab = { mode: 'remote', url: 'https://lab.exemplo.test', allowInsecure: false }
  await first.write({ lab, labId: 'a', databaseId: 'b', inUse: true, unsent: NOTHING_UNSENT })
  expect(new TripFolder(root).trip).toMatchObject({ lab, inUse: true })

  writeFileSync(join(root, 'field', 'trip.json'), '{')
  const second = new TripFolder(root)
  expect(second.trip).toBeNull()
  await second.prepare()
  const [kept] = readdirSync(root).filter((name) => name.startsWith('field-anterior-'))
  expect(existsSync(join(root, kept, 'data', 'bionabio.sqlite'))).toBe(true)
})

test('a copy hides every feature whose writes it refuses, but for those that are only read there', () => {
  const endpoints = Object.entries(ENDPOINTS)
  const shownAndRefused = endpoints.flatMap(([name, { capability }]) => {
    const feature = `${name.split('.')[0]}.`
    const writes = endpoints.filter(
      ([other, { route }]) => other.startsWith(feature) && !route.startsWith('GET'),
    )
    const refused = writes.length > 0 && !writes.some((write) => runsInTheField(...write))
    return capability && refused && !LAB_CAPABILITIES.includes(capability) ? capability : []
  })
  expect(shownAndRefused.sort()).toEqual(['content', 'pathogen-groups', 'vocabularies'])
})
