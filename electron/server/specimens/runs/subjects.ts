/* The tubes, samples and pools that wells hold: found by UUID, by a selection, or by a scanned or typed name. */
import { spellings } from '../../../domain/catalogue/codes.ts'
import { termLabel } from '../../../domain/catalogue/vocabularies.ts'
import { counted } from '../../../domain/counts.ts'
import type { SubjectRef } from '../../../domain/runs/fill.ts'
import type { Sought, Subject } from '../../../domain/runs/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { describePlace } from '../../../domain/tubes/grid.ts'
import { listOf, rowsWhere } from '../../store/rows/look-up.ts'
import { loadVocabularies } from '../../store/rows/vocabularies.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import { allTubes, type Db } from '../../store/visibility/find.ts'
import { membersOf } from '../pools/members.ts'

export interface Held extends Subject {
  aliquot_id: number | null
  /** Of a tube, or a sample's own. */
  sample_uuid: string | null
}

const FOREIGN = 'é de outra pessoa'
const IN_BIN = 'está na lixeira'

/** "BIONABIO-K7QM-000012-Sample-001-A2" is "12-1-A2". */
function shortCode(code: string): string {
  return code.replace(/^BIONABIO-\w+-0*/, '').replace(/-Sample-0*/, '-')
}

/** Each site numbers from 1, and each project names its tubes. Two that would look alike on a plate go by "K7QM-12-1-A2". */
function tellApart(subjects: readonly Held[]): void {
  for (const alike of Map.groupBy(subjects, ({ label }) => fold(label)).values())
    if (new Set(alike.map(({ sample_uuid, uuid }) => sample_uuid ?? uuid)).size > 1)
      for (const each of alike)
        each.label = each.code.replace(/^BIONABIO-(\w+)-0*/, '$1-').replace(/-Sample-0*/, '-')
}

async function tubesAndSamples(
  db: Db,
  actor: Actor,
  kind: 'tube' | 'sample',
  uuids: string[],
): Promise<Held[]> {
  if (uuids.length === 0) return []
  const { sample_type, derivative } = await loadVocabularies(db)
  const rows = await allTubes(db)
    .select([
      'samples.id',
      'samples.uuid as sample_uuid',
      'material_sample_id',
      'other_sample_id',
      'material_sample',
      'samples.event_date',
    ])
    .select(['aliquots.id as aliquot_id', 'aliquots.uuid', 'tube_id', 'other_material_entity', 'derivative'])
    .select([
      'freezer',
      'rack',
      'box',
      'box_position',
      'owner_id',
      'other_catalog_numbers',
      'scientific_name',
    ])
    .select((eb) => eb.fn.coalesce('samples.deleted_at', 'hosts.deleted_at').as('deleted_at'))
    .where(kind === 'tube' ? 'aliquots.uuid' : 'samples.uuid', 'in', listOf(db, uuids))
    .execute()
  return rows.map((row) => {
    const tube = kind === 'tube' ? row : null
    const code = tube?.tube_id ?? row.material_sample_id ?? ''
    const material =
      (tube?.derivative ? `${termLabel(derivative, tube.derivative)} de ` : '') +
      termLabel(sample_type, row.material_sample ?? '')
    return {
      kind,
      uuid: tube?.uuid ?? row.sample_uuid,
      code,
      label: tube?.other_material_entity ?? row.other_sample_id ?? shortCode(code),
      origin: row.other_catalog_numbers ?? '',
      description: [row.scientific_name, material].filter(Boolean).join(' · '),
      place: (tube && describePlace(tube)) || null,
      record_id: row.id,
      collected: row.event_date,
      problem: !owns(actor, row.owner_id) ? FOREIGN : row.deleted_at ? IN_BIN : null,
      aliquot_id: tube?.aliquot_id ?? null,
      sample_uuid: row.sample_uuid,
    }
  })
}

async function pools(db: Db, actor: Actor, uuids: string[]): Promise<Held[]> {
  if (uuids.length === 0) return []
  const members = Map.groupBy(await membersOf(db, uuids), ({ pool_uuid }) => pool_uuid)
  return (await rowsWhere(db, 'pools', 'uuid', uuids)).map((row) => {
    const tubes = members.get(String(row.uuid)) ?? []
    const isOwn = tubes.length > 0 && tubes.every(({ owner_id }) => owns(actor, owner_id))
    return {
      kind: 'pool',
      uuid: String(row.uuid),
      code: String(row.code),
      label: String(row.code).replace(/^POOL-\w+-0*/, 'Pool '),
      origin: counted(Number(row.tube_count), 'tubo'),
      description: isOwn ? [...new Set(tubes.map((tube) => tube.scientific_name))].join(', ') : '',
      place: null,
      record_id: null,
      collected:
        tubes
          .flatMap(({ event_date }) => event_date ?? [])
          .sort()
          .at(-1) ?? null,
      problem: !isOwn ? FOREIGN : tubes.every(({ animal }) => animal === null) ? IN_BIN : null,
      aliquot_id: null,
      sample_uuid: null,
    }
  })
}

function removed({ kind, uuid }: SubjectRef): Held {
  const code = { tube: 'Um tubo', sample: 'Uma amostra', pool: 'Um pool' }[kind]
  const blank = {
    origin: '',
    description: '',
    place: null,
    record_id: null,
    collected: null,
    aliquot_id: null,
    sample_uuid: null,
  }
  return { ...blank, kind, uuid, code, label: 'Removido', problem: 'não existe mais' }
}

/** By UUID, in the order given, each once. */
export async function readSubjects(
  db: Db,
  actor: Actor,
  refs: readonly SubjectRef[],
): Promise<Map<string, Held>> {
  const uuids = (kind: string) => [
    ...new Set(refs.filter((ref) => ref.kind === kind).map(({ uuid }) => uuid)),
  ]
  const rows = [
    ...(await tubesAndSamples(db, actor, 'tube', uuids('tube'))),
    ...(await tubesAndSamples(db, actor, 'sample', uuids('sample'))),
    ...(await pools(db, actor, uuids('pool'))),
  ]
  tellApart(rows)
  const found = new Map(rows.map((row) => [row.kind + row.uuid, row]))
  return new Map(refs.map((ref) => [ref.uuid, found.get(ref.kind + ref.uuid) ?? removed(ref)]))
}

export function presentSubject({ aliquot_id: _tube, sample_uuid: _sample, ...subject }: Held): Subject {
  return subject
}

const KIND_OF: Record<string, SubjectRef['kind']> = { aliquot: 'tube', sample: 'sample', pool: 'pool' }

/** All that each name may mean: what has it as a code of ours, then as the lab's own code of a tube, then of a sample. */
export async function findNamed(
  db: Db,
  actor: Actor,
  names: readonly string[],
): Promise<Map<string, Held[]>> {
  const refs = new Map<unknown, SubjectRef[]>()
  const spelled = names.flatMap(spellings)
  for (const [table, column] of [
    ['codes', 'code'],
    ['aliquots', 'other_material_entity'],
    ['samples', 'other_sample_id'],
  ] as const)
    for (const row of await rowsWhere(db, table, column, spelled)) {
      const kind = table === 'codes' ? KIND_OF[String(row.entity)] : table === 'samples' ? 'sample' : 'tube'
      if (kind && row.uuid && !row.is_draft)
        refs.set(row[column], [...(refs.get(row[column]) ?? []), { kind, uuid: String(row.uuid) }])
    }
  const subjects = await readSubjects(db, actor, [...refs.values()].flat())
  return new Map(
    names.map((name) => {
      const uuids = new Set(spellings(name).flatMap((each) => refs.get(each)?.map(({ uuid }) => uuid) ?? []))
      return [name, [...uuids].flatMap((uuid) => subjects.get(uuid) ?? [])]
    }),
  )
}

/** The one thing that a name means for this person, or why there is none. A tube and its own sample are not two. */
export function theOne(name: string, meant: readonly Held[]): Held | string {
  const usable = meant.filter(({ problem }) => !problem)
  const tubes = usable.filter(({ kind }) => kind === 'tube')
  const [first, second] = usable.filter(
    ({ kind, uuid }) => kind !== 'sample' || !tubes.some((tube) => tube.sample_uuid === uuid),
  )
  if (second) return `"${name}" é o código de mais de um tubo ou amostra. Use o código da etiqueta BIONABIO.`
  if (first) return first
  return meant[0] ? `"${name}" ${meant[0].problem}.` : `Nenhum tubo, amostra ou pool tem o código "${name}".`
}

/** Of each record, its first tube that is at hand, or else the sample itself. An extract comes before what it was made from. */
export async function firstTubes(db: Db, sampleIds: readonly number[]): Promise<SubjectRef[]> {
  const rows = await allTubes(db)
    .select(['samples.id', 'samples.uuid as sample_uuid', 'aliquots.uuid', 'tube_status', 'derived_from'])
    .where('samples.id', 'in', listOf(db, [0, ...sampleIds]))
    .orderBy('material_entity')
    .execute()
  const bySample = Map.groupBy(rows, ({ id }) => id)
  return sampleIds.flatMap((id): SubjectRef[] => {
    const own = bySample.get(id) ?? []
    const atHand = own.filter(
      ({ uuid, tube_status }) => uuid && (tube_status ?? 'armazenado') === 'armazenado',
    )
    const tube = atHand.find(({ derived_from }) => derived_from) ?? atHand[0]
    if (tube?.uuid) return [{ kind: 'tube', uuid: tube.uuid }]
    return own[0] ? [{ kind: 'sample', uuid: own[0].sample_uuid }] : []
  })
}

export async function findSubjects(db: Db, actor: Actor, sought: Sought) {
  const { codes = [], subjects = [], record_ids = [] } = sought
  const ids = subjects.flatMap((each) => ('id' in each ? each.id : []))
  const tubes = new Map(
    (await rowsWhere(db, 'aliquots', 'id', ids, ['id', 'uuid'])).map((row) => [row.id, row.uuid]),
  )
  const chosen = await readSubjects(db, actor, [
    ...subjects.map((each) => ('id' in each ? { kind: each.kind, uuid: String(tubes.get(each.id)) } : each)),
    ...(await firstTubes(db, record_ids)),
  ])
  const named = await findNamed(db, actor, codes)
  const all = [
    ...[...chosen.values()].map((held) => (held.problem ? `${held.code} ${held.problem}.` : held)),
    ...codes.map((code) => theOne(code, named.get(code) ?? [])),
  ]
  return {
    results: all.filter((each) => typeof each !== 'string').map(presentSubject),
    refused: all.filter((each) => typeof each === 'string'),
  }
}
