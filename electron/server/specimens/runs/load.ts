/* Takes an instrument's results onto a run. A question or a refusal leaves nothing stored, not even the file. */
import { AppError } from '../../../domain/app-error.ts'
import { today } from '../../../domain/parse/date.ts'
import type { AssayRules } from '../../../domain/runs/assay.ts'
import type { Reading } from '../../../domain/runs/calls.ts'
import type { WellResult } from '../../../domain/runs/instrument.ts'
import { holdsSubject, listSome, type Well } from '../../../domain/runs/layout.ts'
import {
  controlIn,
  formatOf,
  matchFile,
  repeatsReadings,
  withoutDefaultNames,
} from '../../../domain/runs/match-file.ts'
import { type Load, type Loaded, type Question, storedReadingsSchema } from '../../../domain/runs/schemas.ts'
import { fold } from '../../../domain/text.ts'
import type { DatabaseLocation } from '../../platform/db/store.ts'
import type { Received } from '../../platform/files/stored-content.ts'
import { badRequest, conflict, invalid } from '../../platform/http/errors.ts'
import { updateEntity } from '../../store/changes/apply.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { attach } from '../attachments/attach.ts'
import { readRules, requireAssay } from './assays.ts'
import { checkWells, savePlan } from './plan.ts'
import { contentOf, readWells, requireOpenRun } from './read.ts'
import { findNamed, type Held, readSubjects, theOne } from './subjects.ts'

export interface InstrumentFile {
  name: string
  received: Received
  location: DatabaseLocation
  results: WellResult[]
}

/** The run that a file is for, or only the assay of the run that it will make. */
export async function requireDestination(db: Db, actor: Actor, load: Load) {
  const row = load.run ? await requireOpenRun(db, actor, load.run) : undefined
  const assay = row?.assay_uuid ?? load.assay
  if (!assay) throw invalid({ assay: ['Escolha o ensaio.'] })
  const content = row
    ? await contentOf(db, row)
    : { rules: readRules((await requireAssay(db, actor, assay)).rules), wells: [], readings: [], files: [] }
  if (content.rules.measure !== 'ct')
    throw badRequest(`O ensaio ${content.rules.name} não é lido por Ct: anote o resultado de cada poço.`)
  return { row, assay, ...content }
}

/** One plate may serve two assays or two groups: then a run may read the wells that the earlier ones left to another use. */
async function refuseLoaded(
  db: Db,
  actor: Actor,
  { sha256 }: Received,
  wells: readonly Well[],
): Promise<void> {
  const readers = await db
    .selectFrom('attachments')
    .innerJoin('runs', 'runs.id', 'attachments.run_id')
    .select(['runs.name', 'runs.created_by_id', 'runs.wells'])
    .where('attachments.run_id', 'is not', null)
    .where('sha256', '=', sha256)
    .where('runs.readings', 'like', `%${sha256}%`)
    .execute()
  const wanted = wells.filter(holdsSubject)
  const earlier = readers.find((reader) => {
    const left = new Set(readWells(reader.wells).flatMap(({ well, kind }) => (kind === 'other' ? well : [])))
    return wanted.length === 0 || wanted.some(({ well }) => !left.has(well))
  })
  if (!earlier) return
  const run = owns(actor, earlier.created_by_id ?? 0)
    ? `na corrida ${earlier.name}`
    : 'em uma corrida de outro grupo'
  throw conflict(`Este arquivo já foi lido ${run}. Nada foi gravado.`, 'already_loaded')
}

/** The file that is mistaken for today's is a recent one. */
const RECENT_RUNS = 30

/** A second export of a plate has other bytes, and with no sample names it would fit any plate of the same shape. */
async function refuseRepeated(db: Db, actor: Actor, readings: readonly Reading[]): Promise<void> {
  const recent = await db
    .selectFrom('runs')
    .select(['name', 'readings'])
    .where('created_by_id', 'in', actor.ownerIds)
    .where('event_date', 'is not', null)
    .orderBy('id', 'desc')
    .limit(RECENT_RUNS)
    .execute()
  const same = recent.find(
    (run) =>
      run.readings && repeatsReadings(readings, storedReadingsSchema.parse(JSON.parse(run.readings)).values),
  )
  if (same)
    throw conflict(
      `Os Cts deste arquivo são, poço a poço, os que já foram lidos na corrida ${same.name}. Nada foi gravado.`,
      'already_loaded',
    )
}

/** The plate that a file's names describe. `unknown` says what is wrong with those that name nothing of this person's. */
function plateFromNames(results: readonly WellResult[], named: Map<string, Held[]>) {
  const unknown = new Set<string>()
  const wells = [...Map.groupBy(results, ({ well }) => well)].flatMap(([well, own]): Well[] => {
    const name = own.find(({ sample }) => sample)?.sample
    const control = own.map(controlIn).find(Boolean)
    const found = name ? theOne(name, named.get(name) ?? []) : `O poço ${well} tem Ct, mas não tem nome.`
    const isBoth = control && typeof found !== 'string' && own.every(({ task }) => task !== control)
    if (isBoth && control !== 'other') {
      unknown.add(`"${name}" pode ser um controle ou o tubo ${found.code}.`)
      return [{ well, kind: 'other' }]
    }
    if (control) return [{ well, kind: control }]
    if (typeof found !== 'string') return [{ well, kind: found.kind, uuid: found.uuid }]
    if (!name && own.every(({ cq }) => cq === null)) return []
    unknown.add(found)
    return [{ well, kind: 'other' }]
  })
  return { wells, unknown: [...unknown] }
}

function askForTarget({ targets }: AssayRules, readings: readonly { target: string }[]): Question {
  const read = new Set(readings.map(({ target }) => target))
  const open = targets.map(({ name }) => name).filter((name) => !read.has(name))
  if (open.length === 0)
    throw conflict(
      'Todos os alvos já foram lidos. Para trocar o arquivo, descarte a leitura.',
      'already_read',
    )
  return { ask: 'target', targets: open }
}

export async function loadFile(
  writer: Writer,
  actor: Actor,
  load: Load,
  file: InstrumentFile,
): Promise<Loaded> {
  const { db } = writer
  const { row, assay, rules, ...content } = await requireDestination(db, actor, load)
  const planned = row && content.wells.some(holdsSubject) ? row : undefined
  const format = planned?.format ?? formatOf(file.results, row?.format ?? '96')
  const results = withoutDefaultNames(file.results, format)
  const named = await findNamed(db, actor, [...new Set(results.flatMap(({ sample }) => sample ?? []))])
  const { wells, unknown } = planned ? { wells: content.wells, unknown: [] } : plateFromNames(results, named)
  await refuseLoaded(db, actor, file.received, wells)
  const someNames = listSome(
    [...named.keys()].map((name) => `"${name}"`),
    3,
  )
  if (!wells.some(holdsSubject))
    throw badRequest(
      `O arquivo não identifica nenhum tubo seu${someNames && `: tem nomes como ${someNames}`}. Monte a placa, e depois leia o arquivo.`,
      'no_plate',
    )
  if (unknown.length > 0 && !load.skip_unknown) {
    const message = [...unknown.slice(0, 6), ...(unknown.length > 6 ? [`E mais ${unknown.length - 6}.`] : [])]
    return { run: null, question: { ask: 'names', message: message.join('\n') } }
  }

  // The assay may have renamed a target since the plan, and that target's control would answer for nothing.
  if (planned) checkWells({ format, wells }, rules)
  const subjects = await readSubjects(db, actor, wells.filter(holdsSubject))
  function isNamed({ uuid }: { uuid: string }, name: string): boolean {
    const { label = '', sample_uuid } = subjects.get(uuid) ?? {}
    const meant = named.get(name) ?? []
    // What the bench map shows in the well will do, unless it is the code of something else.
    if (meant.length === 0) return fold(name) === fold(label)
    return meant.some((each) => [each.uuid, each.sample_uuid].includes(uuid) || each.uuid === sample_uuid)
  }
  const codeOf = ({ uuid }: { uuid: string }): string => subjects.get(uuid)?.code ?? ''
  let readings
  try {
    readings = matchFile(
      { rules, format, wells, readings: content.readings, codeOf, isNamed },
      results,
      load.target,
    )
  } catch (error) {
    throw error instanceof AppError ? badRequest(error.message, error.code) : error
  }
  if (!readings) return { run: null, question: askForTarget(rules, content.readings) }
  await refuseRepeated(db, actor, readings)

  const details = row ?? { name: load.name || null, amount: load.amount || null, notes: load.notes || null }
  const { name, amount, notes } = details
  const run = planned ?? (await savePlan(writer, actor, { name, amount, notes, assay, format, wells }, row))
  await updateEntity(writer, 'run', run, {
    rules: JSON.stringify(rules),
    event_date: run.event_date ?? today(),
    readings: JSON.stringify({
      files: [...content.files, { name: file.name, sha256: file.received.sha256 }],
      values: [...content.readings, ...readings],
    }),
  })
  await attach(writer, file.location, { entity: 'run', id: run.id }, file.name, file.received)
  return { run: run.uuid, question: null }
}
