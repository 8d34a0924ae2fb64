/* A lab and one field copy of it, for the tests of one file. */
import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect } from 'vitest'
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
} from './field.ts'
import { DIAGNOSIS, HIDDEN_NAME } from './records.ts'
import { startTestServer } from './server.ts'

export let lab, laptop, ana, mate, stranger, field

export function useLabAndLaptop() {
  beforeAll(async () => {
    ;[lab, laptop] = [await startTestServer(), await startLaptop()]
    ana = await lab.signIn({ name: 'Ana Fictícia' })
    mate = await lab.signIn({ name: 'Bia Fictícia' })
    stranger = await lab.signIn({ name: `Caio ${HIDDEN_NAME}` })
    await lab.formGroup(ana, mate)
    laptop.uuid = await enrolQuickly(ana, laptop)
    await sync()
    await signInToLaptop()
  })
  afterAll(() => Promise.all([lab.close(), laptop.close()]))
}

export async function signInToLaptop() {
  field = await signInAt(laptop, ana)
}

export const sync = () => syncQuickly(lab, laptop)
export const edit = async (person, entity, uuid, values) => ok(await save(person, { entity, uuid, values }))
export const bothRows = (table, uuid) => Promise.all([rowAt(lab, table, uuid), rowAt(laptop, table, uuid)])
export const settle = (person, { uuid }, keep, more = {}) =>
  person.post(`${CONFLICTS}${uuid}/`, { keep, ...more })

export async function enter(person, parts?) {
  const animal = newCatch(parts)
  ok(await save(person, ...animal.changes))
  return animal
}

export async function shared(parts?) {
  const animal = await enter(ana, parts)
  await sync()
  return animal
}

export async function disputesOver({ host }, person = ana) {
  return ok(await person.get(CONFLICTS)).results.filter(({ host_uuid }) => host_uuid === host)
}

export async function expectBoth(table, uuid, values) {
  for (const row of await bothRows(table, uuid)) expect(row).toMatchObject(values)
}

export async function act(server, person, { tube }, body) {
  return ok(await person.post(`/api/ext/storage/tubes/${(await rowAt(server, 'aliquots', tube)).id}/`, body))
}

export const idAt = async (server, table, uuid) => (await rowAt(server, table, uuid)).id

export async function addTest(person, { tube }) {
  const uuid = randomUUID()
  return { uuid, set: (await edit(person, 'diagnosis', uuid, { ...DIAGNOSIS, aliquot: tube })).id }
}
