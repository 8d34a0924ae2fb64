/* Whether a person may make a change, and whether its values make sense: what the routes ask of a request. */
import { z } from 'zod'
import { attachmentName } from '../../../domain/attachments/file-types.ts'
import { ATTACHMENT_MAX_BYTES } from '../../../domain/attachments/schemas.ts'
import { ENTITIES, fieldsOf, type LooseValues } from '../../../domain/catalogue/entities.ts'
import type { Strictness } from '../../../domain/catalogue/field.ts'
import type { ParseContext } from '../../../domain/catalogue/parse-field.ts'
import { parseValues } from '../../../domain/catalogue/parse-values.ts'
import { changedFields, checkRules } from '../../../domain/catalogue/rules.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import { settledSchema } from '../../../domain/storage/schemas.ts'
import { joinMessages } from '../../../domain/text.ts'
import { MAX_COLUMNS, MAX_ROWS } from '../../../domain/tubes/grid.ts'
import { CODE_FIELD, type Coded } from '../../store/identity/codes.ts'
import type { RowChange } from '../../store/rows/portable.ts'
import { isEntity, type Kind, pick } from '../../store/rows/rows.ts'
import { POLICY, travelsUp } from '../../store/rows/sync-policy.ts'
import { type LabRows, pointersIn } from './lab-rows.ts'

/** Who is behind some changes, and how they were made. People are UUIDs. */
export interface Asker {
  /** Null for what a restored lab gets back. */
  uuid: string | null
  owners: ReadonlySet<unknown>
  isStaff: boolean
  level: Strictness
  context: ParseContext
  /** Only an undo or a merge removes a host, a sample or an event, and only an undo brings a row back. */
  mayRemove: boolean
}

/** For dates that were checked when they were typed, by a clock that may not have been the lab's. */
export const ANY_DAY = '2999-12-31'

const name = z.string().min(1).max(200)

function isJsonOf(schema: z.ZodType, text: string): boolean {
  try {
    return schema.safeParse(JSON.parse(text)).success
  } catch {
    return false
  }
}

/** For the rows that the catalogue does not describe. */
const SHAPES: Partial<Record<Kind, z.ZodType>> = {
  box: z.object({
    freezer: name,
    rack: name.nullish(),
    box: name,
    row_count: z.int().min(1).max(MAX_ROWS),
    column_count: z.int().min(1).max(MAX_COLUMNS),
  }),
  box_check: z.object({
    box_uuid: z.guid(),
    checked_at: z.iso.datetime(),
    right_count: z.int().nonnegative(),
    findings: z.string().refine((text) => isJsonOf(settledSchema, text)),
  }),
  attachment: z.object({
    name: z.string().refine((text) => attachmentName(text) === text),
    size: z.int().positive().max(ATTACHMENT_MAX_BYTES),
    sha256: z.hash('sha256'),
  }),
}

/** Neither a request nor a sync changes these. */
const FIXED = [
  'catalog_number',
  'material_sample_id',
  'diagnostico_id',
  'sample_id',
  'sha256',
  'size',
  'origin_lab',
  'pool_code',
]

const FOREIGN = 'Quem fez a alteração no campo não é responsável pelo registro, nem do grupo de quem é.'

function listProblem({ entity, before, after }: RowChange, stored: LooseValues | undefined, asker: Asker) {
  if (!stored || entity === 'box' || asker.owners.has(stored.created_by_id)) return null
  if (entity === 'box_check' || POLICY[entity] === 'group') return FOREIGN
  const fillsBlanks =
    before && after && changedFields(stored, after).every((each) => stored[each] === undefined)
  return fillsBlanks || asker.isStaff ? null : 'Só a administração altera as listas do laboratório.'
}

/** Each side may have said that one of two tests replaces the other, which would leave neither in force. */
function replacesItself(uuid: string, earlier: unknown, rows: LabRows): boolean {
  const seen = new Set<unknown>()
  for (let next = earlier; next && !seen.has(next); next = rows.named(next)?.values.supersedes_id)
    seen.add(next)
  return seen.has(uuid)
}

function linkProblem({ entity, uuid, after }: RowChange, whole: LooseValues, rows: LabRows): string | null {
  const pointers = pointersIn(whole)
  const allowed: readonly string[] = isEntity(entity)
    ? STRUCTURE[entity].links
    : ['host_id', 'sample_id', 'diagnosis_id']
  const needed = entity === 'tube_event' ? allowed : isEntity(entity) ? allowed.slice(0, 1) : []
  if (
    pointers.some(({ column }) => !allowed.includes(column)) ||
    needed.some((column) => !whole[column]) ||
    (entity === 'attachment' && pointers.length !== 1)
  )
    return 'A alteração não diz a que registro pertence.'
  if (replacesItself(uuid, after?.supersedes_id, rows))
    return 'Um teste não pode substituir um que o substituiu.'
  const siblings = pointersIn(after).filter(({ column }) => ['aliquot_id', 'supersedes_id'].includes(column))
  return siblings.some(
    (sibling) => (rows.named(sibling.uuid)?.values.sample_id ?? whole.sample_id) !== whole.sample_id,
  )
    ? 'A alíquota ou o teste indicado é de outra amostra.'
    : null
}

/** Why this person may not make the change at all. */
export function permissionProblem(change: RowChange, rows: LabRows, asker: Asker): string | null {
  const { entity, uuid, after } = change
  const row = rows.get(uuid)
  if (!travelsUp(entity)) return 'Isto só pode ser feito no laboratório.'
  if (row && row.entity !== entity) return 'Este UUID é de um registro de outro tipo.'
  const stored = rows.live(uuid)?.values
  if (POLICY[entity] !== 'record') return listProblem(change, stored, asker)

  const whole = { ...row?.values, ...after }
  const hosts = [row, rows.hostOf(change), ...rows.above(whole)].filter((each) => each?.entity === 'host')
  // A host that is being made has no id yet, and is its maker's.
  if (hosts.some((host) => host?.id && !asker.owners.has(host.values.owner_id))) return FOREIGN
  if (!after) {
    const isKept = ['host', 'sample'].includes(entity)
    return isKept && !asker.mayRemove ? 'Um hospedeiro ou uma amostra só pode ir para a lixeira.' : null
  }
  if (
    stored &&
    (entity === 'tube_event' || changedFields(stored, after).some((each) => FIXED.includes(each)))
  )
    return 'Um código, um arquivo ou um evento já registrado não pode ser alterado.'
  if (entity in CODE_FIELD && stored && !whole[CODE_FIELD[entity as Coded]])
    return 'Falta o código do registro.'
  return linkProblem(change, whole, rows)
}

/** What is wrong in a row that would have these values. For an edit, only what it changes in `names` is checked. */
export function valueProblem(
  entity: Kind,
  whole: LooseValues,
  { context, level }: Asker,
  names?: readonly string[],
): string | null {
  if (!isEntity(entity))
    return SHAPES[entity]?.safeParse(whole).success === false ? 'Os valores não são válidos.' : null
  const fields = (names ?? Object.keys(whole)).filter((each) => Object.hasOwn(fieldsOf(entity), each))
  // A tube's move is dated by the laptop, and a clock that is ahead must not keep the tube from its place.
  const today = entity === 'tube_event' ? ANY_DAY : context.today
  const { errors } = parseValues(entity, pick(whole, fields), { ...context, today }, whole)
  const messages = [
    ...Object.values(errors).flat(),
    ...checkRules(entity, { uuid: '', ...whole }, level, names).map(({ message }) => message),
  ]
  return messages.length > 0 ? `${ENTITIES[entity].label}: ${joinMessages(messages)}` : null
}
