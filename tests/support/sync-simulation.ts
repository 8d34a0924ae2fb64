/*
 * A lab and three laptops, through random work, wrong clocks, restores, and syncs that are cut, repeated or late.
 *
 * Each change leaves a mark that nothing else has. The simulation expects every mark at the end, in a row or in an open
 * dispute, unless a person removed it where they could see it, or a restore took the only copy of it.
 */
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { mock } from 'node:test'
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { restoreBackup } from '../../electron/server/exchange/backups/restore.ts'
import { CONFLICTS, enrolQuickly, ok, signInAt, steps, syncQuickly } from './field.ts'
import { createPostgresDatabase } from './postgres.ts'
import { startTestServer } from './server.ts'
import { ACTIONS } from './sync-actions.ts'
import { requireTrueTallies } from './tallies.ts'

const TABLES = ['hosts', 'samples', 'aliquots', 'diagnoses', 'tube_events', 'boxes', 'institutions']
const LINKS = { host_id: 'hosts', sample_id: 'samples', aliquot_id: 'aliquots', owner_id: 'users' }
const LOCAL = ['id', 'version', 'modified', 'import_id', 'created_by_id']
const DAY = 24 * 3_600_000
const SKEWS = [0, 0, -400 * DAY, 3 * DAY, 900 * DAY]

function randomFrom(seed) {
  let state = seed
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    const mixed = Math.imul(state ^ (state >>> 15), state | 1)
    const again = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32
  }
  const below = (count) => Math.floor(next() * count)
  const hex = (length) => Array.from({ length }, () => below(16).toString(16)).join('')
  return {
    below,
    pick: (list) => list[below(list.length)],
    uuid: () => `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`,
  }
}

const marksIn = (value) => new Set(JSON.stringify(value).match(/marca-\d+/g))
const all = (site, table) => site.ctx.db.read.selectFrom(table).selectAll().execute()

async function rowsAt(site) {
  const rows = {}
  for (const table of [...TABLES, 'users']) rows[table] = (await all(site, table)).sort((a, b) => a.id - b.id)
  return rows
}

/** What a site could still give to the others. */
async function marksKeptBy(site) {
  const disputes = (await all(site, 'disputes')).filter(({ outcome }) => !outcome)
  const own = (await all(site, 'journal')).filter(({ origin }) => origin === 'field')
  const held = (await all(site, 'lab_disputes')).map(({ changes }) => changes)
  const changes = [
    ...disputes.flatMap((each) => JSON.parse(each.changes)),
    ...own.flatMap(({ content }) => JSON.parse(content).changes),
    ...held.flatMap((each) => JSON.parse(each)?.changes ?? []),
  ]
  return marksIn([await rowsAt(site), changes.map(({ after }) => after)])
}

/** The rows under these hosts, and the lists, by UUID and without what is only one database's. */
function comparable(rows, holds = (_host) => true) {
  const byId = (table, id) => rows[table].find((row) => row.id === id)
  const hostOf = (row) =>
    row.sample_id ? hostOf(byId('samples', row.sample_id)) : row.host_id ? byId('hosts', row.host_id) : row
  const entries = TABLES.flatMap((table) =>
    rows[table]
      .filter((row) => !hostOf(row).owner_id || holds(hostOf(row)))
      .map((row) => {
        const cells = Object.entries(row).filter(([name]) => !LOCAL.includes(name))
        return [
          `${table} ${row.uuid}`,
          Object.fromEntries(
            cells.map(([name, cell]) => [name, LINKS[name] ? byId(LINKS[name], cell)?.uuid : cell]),
          ),
        ]
      }),
  )
  return Object.fromEntries(entries)
}

export async function simulate(seed, { dialect = 'sqlite', turns = 120 } = {}) {
  const random = randomFrom(seed)
  const { below, pick } = random
  const folder = mkdtempSync(join(tmpdir(), 'bionabio-simulation-'))
  const log = []
  const expected = new Set()
  const counts = { changes: 0, syncs: 0, restores: 0, disputes: 0 }
  let [marks, backups] = [0, 0]

  async function start(site) {
    Object.assign(site, await startTestServer({ database: site.database, accessTokenSeconds: 2e9 }))
    site.people = []
    for (const account of site.accounts) site.people.push(await signInAt(site, account, site.name))
  }
  const lab = {
    name: 'lab',
    accounts: [],
    database:
      dialect === 'postgres' ? { url: await createPostgresDatabase() } : { dataDir: join(folder, 'lab') },
  }
  const laptops = ['a', 'b', 'c'].map((name) => ({
    name,
    accounts: [],
    late: [],
    database: { dataDir: join(folder, name) },
  }))
  const sites = [lab, ...laptops]

  async function atItsTime(site, work) {
    mock.timers.enable({ apis: ['Date'], now: Date.now() + (site.skew ?? 0) })
    try {
      return await work()
    } finally {
      mock.timers.reset()
    }
  }

  async function work(site, given?) {
    const weighted = Object.entries(ACTIONS).flatMap(([name, [weight]]) => Array(weight).fill(name))
    const rows = await rowsAt(site)
    const name = given?.name ?? (rows.hosts.length < 2 ? 'catch' : pick(weighted))
    // The newest few, so that sites work on the same rows.
    const near = Object.fromEntries(TABLES.map((table) => [table, rows[table].slice(-5)]))
    if (given) near.hosts = [given.host]
    async function decided(conflict, keep) {
      for (const mark of marksIn(conflict.values.map((value) => (keep === 'lab' ? value.field : value.lab))))
        expected.delete(mark)
      // Whoever insists on a removal gives up what the lab had under that row.
      if (keep === 'field' && conflict.values.some(({ field }) => field === 'Removido')) {
        const family = comparable(await rowsAt(lab), ({ uuid }) => uuid === conflict.host_uuid)
        const removed = Object.values(family).filter((row) =>
          conflict.values.some(({ record }) =>
            record.includes(
              row.tube_id ?? row.catalog_number ?? row.diagnostico_id ?? row.material_sample_id,
            ),
          ),
        )
        const uuids = removed.map((row) => row.uuid)
        for (const mark of marksIn([
          removed,
          Object.values(family).filter((row) => uuids.includes(row.aliquot_id)),
        ]))
          expected.delete(mark)
      }
    }
    const turn = { ...random, person: pick(site.people), rows: near, mark: () => `marca-${++marks}`, decided }
    const first = marks + 1
    const reply = await atItsTime(site, () => ACTIONS[name][1](turn))
    assert.ok((reply?.status ?? 0) < 500, `${name}: ${site.errors.join('\n')}`)
    if (!reply || reply.status >= 300) return
    const [before, after] = [marksIn(rows), marksIn(await rowsAt(site))]
    const gone = [...before].filter((mark) => !after.has(mark))
    for (const mark of gone) expected.delete(mark)
    for (let mark = first; mark <= marks; mark++)
      if (after.has(`marca-${mark}`)) expected.add(`marca-${mark}`)
    counts.changes += 1
    log.push(`${site.name} ${name} +${[...after].filter((mark) => !before.has(mark))} -${gone}`)
  }

  /** By chance alone, a short run may never change one value on two sides. */
  async function clash(laptop) {
    const [atLab, held] = [await all(lab, 'hosts'), await all(laptop, 'hosts')]
    const isOpen = (uuid) => (host) => host.uuid === uuid && !host.deleted_at
    const host = atLab
      .sort((a, b) => a.id - b.id)
      .find(({ uuid }) => atLab.some(isOpen(uuid)) && held.some(isOpen(uuid)))
    if (host) for (const site of [lab, laptop]) await work(site, { name: 'hostNotes', host })
  }

  async function sync(laptop) {
    const way = pick([
      'whole',
      'whole',
      'whole',
      'answer lost',
      'request twice',
      'request late',
      'answer late',
      'late one arrives',
      'late one arrives',
    ])
    log.push(`${laptop.name} sync: ${way}`)
    counts.syncs += 1
    const answer = (request) => atItsTime(lab, () => steps.answer(lab, laptop, request))
    const take = (message) => atItsTime(laptop, () => steps.take(lab, laptop, message))
    if (way === 'whole') return syncQuickly(lab, laptop)
    if (way === 'late one arrives') {
      const message = pick(laptop.late)
      return message && take(message.entries ? await answer(message) : message)
    }
    const request = await steps.ask(laptop, pick(['network', 'file']))
    if (way === 'request late') return laptop.late.push(request)
    const answered = await answer(request)
    if (way === 'answer late') laptop.late.push(answered)
    if (way === 'request twice') await take(await answer(request)).then(() => take(answered))
  }

  async function backUp(site) {
    log.push(`${site.name} backup`)
    if (site.database.url) {
      await site.close()
      site.backup = await createPostgresDatabase(undefined, site.database.url)
      return start(site)
    }
    site.backup = join(folder, `backup-${++backups}.sqlite`)
    const file = new Sqlite(join(site.database.dataDir, 'bionabio.sqlite'), { readonly: true })
    file.prepare('vacuum into ?').run(site.backup)
    file.close()
  }

  async function restore(site) {
    if (!site.backup) return backUp(site)
    await site.close()
    if (site.database.url) site.database = { url: await createPostgresDatabase(undefined, site.backup) }
    else {
      // A disk that died takes along all that the backup does not have.
      if (below(3) === 0) rmSync(site.database.dataDir, { recursive: true })
      restoreBackup(site.database.dataDir, site.backup)
    }
    await start(site)
    counts.restores += 1
    const kept = new Set()
    for (const each of sites) for (const mark of await marksKeptBy(each)) kept.add(mark)
    const lost = [...expected].filter((mark) => !kept.has(mark))
    for (const mark of lost) expected.delete(mark)
    log.push(`${site.name} restore -${lost}`)
  }

  async function check() {
    // Twice round, since the last laptop's work must reach the first.
    for (let round = 0; round < 2; round++) for (const laptop of laptops) await syncQuickly(lab, laptop)
    log.push('check')
    const rows = await rowsAt(lab)
    for (const laptop of laptops) {
      const copy = (await all(lab, 'field_copies')).find(({ uuid }) => uuid === laptop.uuid)
      const holds = (host) =>
        !laptop.projects || laptop.projects.includes(host.project) || copy.sites.includes(host.site)
      assert.deepEqual(
        comparable(await rowsAt(laptop)),
        comparable(rows, holds),
        `${laptop.name} agrees with the lab`,
      )
      const listed = async (site) =>
        ok(await (await signInAt(site, laptop.accounts[0])).get(`${CONFLICTS}?page_size=1000`)).results
      assert.deepEqual(await listed(laptop), await listed(lab))
    }
    const kept = await marksKeptBy(lab)
    assert.deepEqual(
      [...expected].filter((mark) => !kept.has(mark)),
      [],
      'every change is stored or in a dispute',
    )

    const named = new Map()
    for (const site of sites)
      for (const { code, uuid } of (await all(site, 'codes')).filter((row) => row.uuid)) {
        assert.equal(named.get(code) ?? uuid, uuid, `${code} names one thing`)
        named.set(code, uuid)
      }
    for (const host of rows.hosts)
      for (const former of JSON.parse(host.former_ids ?? '[]'))
        assert.ok(
          !rows.hosts.some(({ catalog_number }) => catalog_number === former),
          `${former} names one host`,
        )
    assert.deepEqual(
      rows.aliquots.filter(({ remaining_ul }) => remaining_ul < 0),
      [],
      'no tube is overdrawn',
    )
    const { rows: listed } =
      await sql`select count(*) as count from records where sample_id is not null`.execute(lab.ctx.db.read)
    assert.equal(Number(listed[0].count), rows.samples.filter(({ deleted_at }) => !deleted_at).length)
    for (const site of sites) await requireTrueTallies(site, site.name)
    counts.disputes = (await all(lab, 'disputes')).length
  }

  try {
    for (const site of sites) await start(site)
    const [ana, bia] = [await lab.signIn(), await lab.signIn()]
    await lab.formGroup(ana, bia)
    Object.assign(lab, { accounts: [ana, bia], people: [ana, bia] })
    for (const [laptop, account, projects] of [
      [laptops[0], ana, null],
      [laptops[1], bia, null],
      [laptops[2], ana, ['Norte']],
    ]) {
      Object.assign(laptop, {
        uuid: await enrolQuickly(account, laptop, { name: laptop.name, projects }),
        projects,
        accounts: [account],
      })
      await syncQuickly(lab, laptop)
      laptop.people = [await signInAt(laptop, account, laptop.name)]
    }
    for (let turn = 1; turn <= turns; turn++) {
      const [site, die] = [pick(sites), below(100)]
      if (die < 62) await work(site)
      else if (die < 91) await sync(pick(laptops))
      else if (die < 94) site.skew = pick(SKEWS)
      else if (die < 96) await backUp(site)
      else await restore(pick([lab, site]))
      if (turn % 60 > 0 && turn < turns) continue
      await clash(pick(laptops))
      await check()
    }
    assert.deepEqual(
      sites.flatMap(({ errors }) => errors),
      [],
    )
    return counts
  } catch (error) {
    error.message = `Seed ${seed}, on ${dialect}: ${error.message}\n${log.join('; ')}`
    throw error
  } finally {
    await Promise.allSettled(sites.map((site) => site.close?.()))
    rmSync(folder, { recursive: true, force: true })
  }
}
