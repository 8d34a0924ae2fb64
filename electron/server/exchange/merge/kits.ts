/* A kit has no UUID, and is known by its name. One that both sides changed is kept twice, which loses nothing. */
import { v7 as newUuid } from 'uuid'
import { fieldsOf } from '../../../domain/catalogue/entities.ts'
import { termLabel, type Vocabularies } from '../../../domain/catalogue/vocabularies.ts'
import { counted } from '../../../domain/counts.ts'
import { type KitContent, kitSampleLabel, kitSchema } from '../../../domain/entry/kits.ts'
import type { Conflict } from '../../../domain/sync/schemas.ts'
import { fold } from '../../../domain/text.ts'
import { ownerIdsOf } from '../../people/session/sessions.ts'
import { createKit, deleteKit, listKits, updateKit } from '../../specimens/entry/kits.ts'
import type { KitChange } from '../../store/changes/journal.ts'
import { changeSetId, type Writer } from '../../store/changes/writer.ts'
import type { Db } from '../../store/visibility/find.ts'
import type { Member } from './copies.ts'
import type { Source } from './disputes.ts'
import type { Held } from './judge.ts'

const contentSchema = kitSchema.pick({ name: true, columns: true, samples: true })

function contentOf(kit: KitChange['after']) {
  return kit && contentSchema.parse({ ...JSON.parse(kit.content), name: kit.name })
}

export async function mergeKit(writer: Writer, author: Member, change: KitChange): Promise<void> {
  const actor = { ...author, sessionId: 0, ownerIds: author.owners.map(({ id }) => id) }
  const [before, after] = [contentOf(change.before), contentOf(change.after)]
  const kits = await listKits(writer.db, actor.ownerIds)
  const like = (content: unknown) =>
    kits.find((kit) => JSON.stringify(contentSchema.parse(kit)) === JSON.stringify(content))
  const base = like(before)
  if (!after) return base && deleteKit(writer, actor, base.id)
  if (like(after)) return

  let { name } = after
  for (let number = 1; kits.some((kit) => kit !== base && fold(kit.name) === fold(name)); number++)
    name = `${after.name.slice(0, 60)} (campo${number > 1 ? ` ${number}` : ''})`
  await (base
    ? updateKit(writer, actor, base.id, { ...after, name })
    : createKit(writer, actor, { ...after, name }))
}

/** Gives the number of new disputes. */
export async function holdKit(
  writer: Writer,
  source: Source,
  { kind, message }: Omit<Held, 'changes'>,
  change: KitChange,
): Promise<number> {
  const uuid = newUuid()
  const row = { ...source, uuid, kind, message, row_uuid: uuid, changes: '[]', kit: JSON.stringify(change) }
  await writer.db
    .insertInto('disputes')
    .values({ ...row, change_set_id: await changeSetId(writer) })
    .execute()
  return 1
}

export function kitChangeIn(json: string): KitChange {
  return JSON.parse(json) as KitChange
}

/** A kit that was refused because it cannot be read still waits, under its name. */
function readable(kit: KitChange['after']): KitContent | null {
  try {
    return contentOf(kit)
  } catch {
    return kit && { name: kit.name, columns: [], samples: [] }
  }
}

const SHOWN = { name: 'Nome', columns: 'Colunas', samples: 'Amostras' }

function inWords({ name, columns, samples }: KitContent, vocabularies: Vocabularies) {
  const described = samples.map((sample) => {
    const { tubes, preparations, boxes, sample_size_value_volume: volume, sample_size_unit_volume } = sample
    const parts = [
      counted(tubes, 'tubo'),
      volume && `${volume.toLocaleString('pt-BR')} ${sample_size_unit_volume}`,
      preparations && termLabel(vocabularies.preparation, preparations),
      ...boxes.map(({ box }) => `caixa ${box}`),
    ]
    return `${kitSampleLabel(sample, vocabularies)}: ${parts.filter(Boolean).join(', ')}`
  })
  const labels = columns.map((column) => fieldsOf('host')[column]?.label ?? column)
  return { name, columns: labels.join(', '), samples: described.join('; ') }
}

/** The field's kit, beside the one of that name that its author has at the lab. */
export async function presentKit(
  db: Db,
  { change, userId, seesLab }: { change: KitChange; userId: number; seesLab: boolean },
  vocabularies: Vocabularies,
): Promise<Pick<Conflict, 'record' | 'values'>> {
  const { name: known = '' } = change.before ?? change.after ?? {}
  const record = `Kit ${known}`
  const kits = await listKits(db, await ownerIdsOf(db, userId))
  const [ours, theirs] = [kits.find((kit) => fold(kit.name) === fold(known)), readable(change.after)]
  const [atLab, inField] = [ours && inWords(ours, vocabularies), theirs && inWords(theirs, vocabularies)]
  const entry = (name: string, label: string, lab = '', field = '') => ({
    ...{ record, name, label, field, field_text: field },
    ...(seesLab ? { lab, lab_text: lab } : { lab: null, lab_text: 'Oculto' }),
  })
  const state = theirs ? (change.before ? 'Alterado' : 'Novo') : 'Removido'
  const values = (['name', 'columns', 'samples'] as const).map((name) =>
    entry(name, SHOWN[name], atLab?.[name], inField?.[name]),
  )
  return { record, values: [entry('state', 'Registro', ours ? 'Existe' : 'Não existe', state), ...values] }
}
