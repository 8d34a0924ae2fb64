/* Checks a request's changes as the forms' routes check one, with a few queries for all of them. */
import { ENTITIES, fieldsOf, type LooseValues } from '../../../domain/catalogue/entities.ts'
import type { ParseContext } from '../../../domain/catalogue/parse-field.ts'
import type { FieldErrors } from '../../../domain/catalogue/parse-values.ts'
import { changedFields } from '../../../domain/catalogue/rules.ts'
import { STRUCTURE } from '../../../domain/catalogue/structure.ts'
import {
  RECORD_ENTITIES,
  type RecordEntity,
  REFERENCES,
  type RequestedChange,
  RESULT_FIELD,
} from '../../../domain/changes/schemas.ts'
import { counted } from '../../../domain/counts.ts'
import { ApiError, forbidden } from '../../platform/http/errors.ts'
import { UUID_REMOVED } from '../../store/changes/apply.ts'
import type { Change } from '../../store/changes/edit.ts'
import { checkValues, wireContext } from '../../store/changes/input.ts'
import { rowLabel } from '../../store/changes/read-set.ts'
import { pick } from '../../store/rows/rows.ts'
import { type Actor, owns } from '../../store/visibility/actor.ts'
import type { Db } from '../../store/visibility/find.ts'
import { withDefaultUnits } from '../aliquots/default-units.ts'
import { findNamedRows, lineOf, type NamedRow, referenceIn } from './named-rows.ts'

const STAYS: Partial<Record<RecordEntity, string>> = {
  sample: 'Para passar uma amostra a outro animal, use "Mover amostra".',
  aliquot: 'Uma alíquota não pode passar para outra amostra.',
  diagnosis: 'Um diagnóstico não pode passar para outra amostra.',
}

export interface Checked {
  /** The changes that passed, parents first, each with its place in the request. */
  changes: Map<Change, number>
  /** By `changes.<index>.<field>`. */
  errors: FieldErrors
  changesResult: boolean
}

export function addRowErrors(all: FieldErrors, index: number, errors: FieldErrors): void {
  for (const [name, messages] of Object.entries(errors)) all[`changes.${index}.${name}`] = messages
}

function requireOwned(actor: Actor, rows: Iterable<NamedRow>): void {
  for (const { entity, values } of rows)
    if (entity === 'host' && !owns(actor, Number(values.owner_id)))
      throw forbidden(`${values.catalog_number ?? 'Um dos registros'} é de outra pessoa. Nada foi alterado.`)
}

function requireVersions(changes: readonly RequestedChange[], rows: Map<string, NamedRow>): void {
  const current = changes.flatMap(({ entity, uuid, version }, index) => {
    const row = rows.get(uuid)
    return row?.entity === entity && typeof version === 'number' && version !== row.values.version
      ? [{ index, uuid, version: row.values.version, label: rowLabel(entity, row.values) }]
      : []
  })
  if (current.length === 0) return
  const others =
    current.length > 1 ? ` O mesmo vale para mais ${counted(current.length - 1, 'registro')}.` : ''
  throw new ApiError(409, {
    detail: `${current[0]?.label} foi alterado depois que você o abriu.${others} Nada foi gravado.`,
    code: 'stale_version',
    current,
  })
}

/** Why nothing can be written to this row, or under it. */
function closedReason(row: NamedRow): string | undefined {
  const line = lineOf(row)
  if (line.some(({ values }) => values.is_draft))
    return 'Este registro é um rascunho. Conclua-o no formulário.'
  if (line.some(({ values }) => values.deleted_at)) return 'Este registro está na lixeira. Restaure-o antes.'
  return undefined
}

/** The row's parent, and the columns that link it to others. */
function readLinks(change: RequestedChange, stored: NamedRow | undefined, rows: Map<string, NamedRow>) {
  const errors: FieldErrors = {}
  const links: LooseValues = {}
  const named: Partial<Record<RecordEntity, NamedRow>> = {}
  for (const entity of REFERENCES[change.entity]) {
    if ((change.values[entity] ?? '') === '') continue
    const row = rows.get(referenceIn(change, entity) ?? '')
    const problem =
      row?.entity === entity ? closedReason(row) : `${ENTITIES[entity].label}: nenhum registro tem este UUID.`
    if (problem) errors[entity] = [problem]
    else named[entity] = row
  }
  const [above] = REFERENCES[change.entity]
  if (!above) return { errors, links }

  const parent = stored?.parent ?? named[above] ?? named.aliquot?.parent
  if (!parent) errors[above] ??= [`Informe ${above === 'host' ? 'o hospedeiro' : 'a amostra'}, pelo UUID.`]
  else if (named[above] && named[above] !== parent) errors[above] = [String(STAYS[change.entity])]
  else if (named.aliquot && named.aliquot.parent !== parent)
    errors.aliquot = ['A alíquota escolhida não é desta amostra.']
  const idOf = (row?: NamedRow) => row?.values.id ?? row?.values.uuid ?? null
  if (!stored) links[`${above}_id`] = idOf(parent)
  if (change.entity === 'diagnosis' && change.values.aliquot !== undefined)
    links.aliquot_id = idOf(named.aliquot)
  return { errors, links, parent }
}

function readFields(
  { entity, values }: RequestedChange,
  context: ParseContext,
  stored?: LooseValues,
  host?: LooseValues,
) {
  const fields = fieldsOf(entity)
  // A name such as "constructor" must be a key like any other.
  const errors = new Map<string, string[]>()
  let body: Record<string, unknown> = {}
  for (const [name, value] of Object.entries(values)) {
    if (REFERENCES[entity].includes(name as RecordEntity)) continue
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined
    if (!field) errors.set(name, [`${ENTITIES[entity].label} não tem o campo "${name}".`])
    else if (!field.generated) body[name] = value
    else if ((value || null) !== (stored?.[name] ?? null))
      errors.set(name, [`${field.label}: este valor é dado pelo sistema, e não pode ser alterado.`])
  }
  if (entity === 'host' && !stored) body.vitality ||= 'vivo'
  if (entity === 'aliquot') body = withDefaultUnits(body, stored)
  const checked = checkValues(entity, body, context, stored, host)
  return { values: checked.values, errors: { ...Object.fromEntries(errors), ...checked.errors } }
}

/** Someone else's row is a 403, and a stale version a 409. Whatever else is wrong comes back in `errors`. */
export async function checkChanges(
  db: Db,
  actor: Actor,
  requested: readonly RequestedChange[],
): Promise<Checked> {
  const { rows, removed } = await findNamedRows(db, requested)
  requireOwned(actor, rows.values())
  requireVersions(requested, rows)
  const context = await wireContext(db)
  const checked: Checked = { changes: new Map(), errors: {}, changesResult: false }
  const seen = new Set<string>()
  /** New rows that will not be written, and so neither will their children. */
  const refused = new Set<NamedRow | undefined>()

  function identityProblem({ entity, uuid, version }: RequestedChange, row?: NamedRow): string | undefined {
    if (seen.has(uuid)) return 'Este registro aparece duas vezes. Junte as alterações em uma só.'
    if (row) return row.entity === entity ? closedReason(row) : 'Este UUID é de um registro de outro tipo.'
    if (removed.has(uuid)) return UUID_REMOVED
    return typeof version === 'number'
      ? 'Registro não encontrado. Um registro novo não tem versão.'
      : undefined
  }

  function check(change: RequestedChange, index: number): void {
    const { entity, uuid } = change
    const found = rows.get(uuid)
    const problem = identityProblem(change, found)
    seen.add(uuid)
    const stored = found?.values
    const { links, parent, errors: linkErrors } = readLinks(change, found, rows)
    const host = !stored && entity === 'sample' ? parent?.values : undefined
    const { values, errors: fieldErrors } = readFields(change, context, stored, host)
    const errors = problem ? { uuid: [problem] } : { ...linkErrors, ...fieldErrors }
    const row = found ?? { entity, values: { uuid }, parent }
    rows.set(uuid, row)
    if (stored && RESULT_FIELD in values && values[RESULT_FIELD] !== stored[RESULT_FIELD] && !problem)
      checked.changesResult = true
    // A sample's date that is only sent again must not hold it back from following its corrected capture.
    const written = stored && entity === 'sample' ? pick(values, changedFields(stored, values)) : values
    if (entity === 'host' && !problem) row.values = { ...row.values, ...values }

    addRowErrors(checked.errors, index, errors)
    const orphaned = STRUCTURE[entity].links.some((link) => refused.has(rows.get(String(links[link]))))
    if (Object.keys(errors).length === 0 && !orphaned)
      checked.changes.set({ entity, uuid, values: { ...written, ...links } }, index)
    else if (!found) refused.add(row)
  }

  for (const entity of RECORD_ENTITIES)
    requested.forEach((change, index) => change.entity === entity && check(change, index))
  return checked
}
