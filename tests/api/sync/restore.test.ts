import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { restoreBackup } from '../../../electron/server/exchange/backups/restore.ts'
import { copyDatabase } from '../../../electron/server/platform/db/backup.ts'
import {
  CONFLICTS,
  enrolQuickly,
  newCatch,
  ok,
  rowAt,
  save,
  signInAt,
  startLaptop,
  syncQuickly,
} from '../../support/field.ts'
import { SAMPLE } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { DIALECT, startTestServer } from '../../support/server.ts'

// Backups are SQLite's. The simulation restores a lab on PostgreSQL.
test.runIf(DIALECT === 'sqlite').each([false, true])(
  'a lab restored from before a copy was made gets back what the copy has (its disk lost: %s)',
  async (diskLost) => {
    const folder = scratchFolder()
    const database = { dataDir: join(folder, 'lab') }
    let lab = await startTestServer({ database })
    const laptop = await startLaptop()
    onTestFinished(() => Promise.all([lab.close(), laptop.close()]))
    const ana = await lab.signIn()
    const [old, atLab, inField] = [newCatch(), newCatch(), newCatch()]
    ok(await save(ana, ...old.changes))
    const backup = copyDatabase(database.dataDir, folder, 'manual')

    laptop.uuid = await enrolQuickly(ana, laptop)
    await syncQuickly(lab, laptop)
    ok(
      await save(ana, ...atLab.changes, {
        entity: 'host',
        uuid: old.host,
        values: { notes: 'Do laboratório' },
      }),
    )
    ok(await save(await signInAt(laptop, ana), ...inField.changes))
    await syncQuickly(lab, laptop)

    await lab.close()
    if (diskLost) rmSync(database.dataDir, { recursive: true })
    restoreBackup(database.dataDir, backup)
    lab = await startTestServer({ database })
    const person = await signInAt(lab, ana)
    ok(await save(person, { entity: 'host', uuid: old.host, values: { sex: 'M' } }))
    expect(ok(await person.get('/api/ext/sync/copies/')).results).toHaveLength(diskLost ? 0 : 1)
    if (diskLost) await enrolQuickly(person, laptop, { copy: laptop.uuid })
    await syncQuickly(lab, laptop)

    for (const { tube } of [atLab, inField])
      expect((await rowAt(lab, 'aliquots', tube)).tube_id).toBe(
        (await rowAt(laptop, 'aliquots', tube)).tube_id,
      )
    for (const server of [lab, laptop])
      expect(await rowAt(server, 'hosts', old.host)).toMatchObject({ notes: 'Do laboratório', sex: 'M' })
    // The copy's first state of that animal is of no change set that the lab has, so a difference from it is for a person.
    expect(ok(await person.get(CONFLICTS)).results).toMatchObject([{ values: [{ lab: 'M', field: 'F' }] }])
  },
)

describe.runIf(DIALECT === 'sqlite')('a lab that is restored, and then puts an animal in the bin', () => {
  async function trip() {
    const folder = scratchFolder()
    const database = { dataDir: join(folder, 'lab') }
    const [lab, laptop] = [await startTestServer({ database }), await startLaptop()]
    onTestFinished(() => Promise.all([lab.close(), laptop.close()]))
    const [ana, animal] = [await lab.signIn(), newCatch()]
    ok(await save(ana, ...animal.changes))
    laptop.uuid = await enrolQuickly(ana, laptop)
    const sync = () => syncQuickly(lab, laptop)
    await sync()
    async function restoreAndBin(backup) {
      await lab.close()
      restoreBackup(database.dataDir, backup)
      Object.assign(lab, await startTestServer({ database }))
      const person = await signInAt(lab, ana)
      ok(await person.delete(`/api/hospedeiros/${(await rowAt(lab, 'hosts', animal.host)).id}/`))
      await sync()
      return person
    }
    const backUp = () => copyDatabase(database.dataDir, folder, 'manual')
    return { lab, laptop, ana, animal, sync, backUp, restoreAndBin }
  }

  test('keeps with it a sample that it had taken out of the bin', async () => {
    const { lab, laptop, ana, animal, sync, backUp, restoreAndBin } = await trip()
    const { id } = await rowAt(lab, 'samples', animal.sample)
    ok(await ana.delete(`/api/registros/${id}/`))
    await sync()
    const backup = backUp()
    ok(await ana.post(`/api/ext/records/${id}/restore/`))
    await sync()

    await restoreAndBin(backup)
    const { deleted_at } = await rowAt(lab, 'hosts', animal.host)
    for (const server of [lab, laptop])
      expect(await rowAt(server, 'samples', animal.sample)).toMatchObject({ deleted_at })
  })

  test("keeps both sides' values of a new sample that now waits", async () => {
    const { lab, laptop, ana, animal, sync, backUp, restoreAndBin } = await trip()
    const [backup, field, uuid] = [backUp(), await signInAt(laptop, ana), randomUUID()]
    const edit = (person, values) => save(person, { entity: 'sample', uuid, values }).then(ok)
    await edit(field, { ...SAMPLE, host: animal.host })
    await sync()
    await edit(ana, { notes: 'Do laboratório' })
    await edit(field, { notes: 'Do campo' })
    await sync()

    const person = await restoreAndBin(backup)
    for (const notes of ['Do campo', 'Do laboratório']) {
      const { results } = ok(await person.get(CONFLICTS))
      const dispute = results.find(({ values }) => values.some(({ field }) => field === notes))
      ok(await person.post(`${CONFLICTS}${dispute.uuid}/`, { keep: 'field' }))
      expect(await rowAt(lab, 'samples', uuid)).toMatchObject({ notes, deleted_at: null })
    }
  })
})
